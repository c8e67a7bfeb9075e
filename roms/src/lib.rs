//! A free system ROM and BASIC cartridge for the Bally Astrocade.
