//! Bally's ROMs, which the user installs.

use std::io;

use machine::Setup;
use machine::roms::Image;

use crate::host::{Folder, Host};

/// Has the images used from now on, and stores them.
pub fn install_roms(images: &[Image], setup: &mut Setup, host: &mut dyn Host) -> io::Result<()> {
    for image in images {
        setup.install(&image.bytes);
    }
    for image in images {
        let name = image.name_to_install(|name| host.read(Folder::Roms, name).ok());
        let place = host.write(Folder::Roms, &name.unwrap_or_default(), &image.bytes)?;
        host.tell(&format!("installed {place}"));
    }
    Ok(())
}
