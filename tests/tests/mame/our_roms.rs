//! Our own ROMs.
