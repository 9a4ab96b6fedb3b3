"""The readers of hand histories, one a site. `readers.py` lists them."""
