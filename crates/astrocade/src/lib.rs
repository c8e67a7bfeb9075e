//! The Bally Astrocade console, cycle by cycle.
