"""A board that is built with a fault, and a maker who takes it to the doctor."""
