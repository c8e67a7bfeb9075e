//! `astrojello roms`: says what each ROM is, and installs originals.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use basic::{Dialect, printable};

use super::machine::{self, MachineArgs};

#[derive(clap::Args)]
pub struct Args {
    /// Files, zips or folders to look through; with none, the installed ROMs
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Copy the Bally ROMs among them to your data folder, to be used from now on
    #[arg(long, requires = "paths")]
    install: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let Args { mut paths, install } = args;
    let folder = machine::roms_folder();
    if paths.is_empty() {
        paths.extend(folder.clone().filter(|folder| folder.is_dir()));
    }
    let mut out = super::stdout();
    let mut originals = 0;
    for path in &paths {
        for found in machine::scan(path)? {
            let image = match found {
                Ok(image) => image,
                Err(error) => {
                    writeln!(out, "{}", printable(&error.to_string()))?;
                    continue;
                }
            };
            writeln!(out, "{}: {}", printable(&image.name), image.describe())?;
            originals += usize::from(image.is_original());
            if install {
                let homeless = "you have no data folder; set ASTROJELLO_HOME";
                if let Some(copy) =
                    harness::roms::install(&image, folder.as_ref().context(homeless)?)?
                {
                    writeln!(out, "  installed as {}", copy.display())?;
                }
            }
        }
    }
    ensure!(
        !install || originals > 0,
        "none of Bally's ROMs was found, so nothing was installed"
    );

    let in_use = MachineArgs::default().setup()?.firmware(Dialect::Bally);
    writeln!(out, "In use: {}", in_use.describe())?;
    if let Some(folder) = &folder {
        writeln!(
            out,
            "Originals are installed in {}, by `astrojello roms --install PATH`",
            folder.display()
        )?;
    }
    Ok(ExitCode::SUCCESS)
}
