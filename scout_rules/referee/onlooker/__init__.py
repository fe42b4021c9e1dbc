"""Stepping a record with hidden hands through the rules.

The real engine plays it, with stand-ins for what nobody saw: before each move, the player is given
a hand of the right size that holds the cards they show. So every refusal and every score comes from
the same functions as in a full record. Only the count of cards (`card_count`) is added, because
stand-ins cannot show that the deck has run out of a number.
"""
