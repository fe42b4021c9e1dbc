"""Cards, hands and positions as SVG pictures."""
