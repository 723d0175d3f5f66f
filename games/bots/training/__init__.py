"""Code for the `train` and `arena` commands and the benchmarks. The site never imports it."""
