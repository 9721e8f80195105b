"""The modelling kit: shapes, materials, and the parts that many objects share."""
