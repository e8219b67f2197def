"""The circuit, and its schematics, netlist and tables."""
