async def play(party):
    raise NotImplementedError
