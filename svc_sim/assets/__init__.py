"""The furniture catalogue and the meshes that draw it."""
