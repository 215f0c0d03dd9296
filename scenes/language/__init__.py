"""From a story to tuples of primary object, relation and secondary object (Zitnick et al., section 4)."""
