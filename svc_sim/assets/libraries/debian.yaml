take: {}
quarter turns: {}
leave out: {}
