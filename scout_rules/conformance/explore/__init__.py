"""The probe of play: do the engine's moves, endings and scores keep the rules?"""
