"""The grammar of the text notation. It reads all that `to_text` writes, and guesses nothing."""
