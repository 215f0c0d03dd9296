"""One reader and one writer for each file format. All of them take and give `ImageRecord`s."""
