"""Recording, showing and playing one take: what making a voice and singing in share."""
