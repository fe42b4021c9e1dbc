"""The text notation, which spec/notation.md defines."""
