"""Times lowroad beside other least-cost tools: `./dev bench peers`."""
