"""One folder for each family. `registry` lists them."""
