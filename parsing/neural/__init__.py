from parsing.neural.parser import NeuralParser

__all__ = ["NeuralParser"]
