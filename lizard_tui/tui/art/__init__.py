"""The pictures of Leaping Lizards. Most come in several sizes, from small to large."""
