//! What `check` and `review` share: a file of games.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use othello::{GameRecord, Rules};

use super::{input, tell};

/// Room for half a million transcripts, and for all of WTHOR many times over.
const LARGEST_FILE: u64 = 64 << 20;

/// A file of games, or the copy of a pipe's.
pub struct GameFile(File);

impl GameFile {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            let file = if path.is_file() && !input::is_standard(path) {
                File::open(path)?
            } else {
                copy_of(path)?
            };
            ensure!(
                file.metadata()?.len() <= LARGEST_FILE,
                "too large: the most is {} MiB",
                LARGEST_FILE >> 20
            );
            let mut head = Vec::new();
            (&file).take(1024).read_to_end(&mut head)?;
            basic::refuse_document(&head)?;
            ensure!(
                !tape::is_audio_or_zip(&head),
                "this is a recording or a zip: give a file of games, unpacked"
            );
            Ok(Self(file))
        };
        open().with_context(|| input::name(path))
    }

    /// The games from the first, which are read as they are asked for. It ends any earlier reading.
    pub fn games(
        &self,
        rules: Option<Rules>,
    ) -> impl Iterator<Item = Result<GameRecord, othello::Error>> {
        let mut file = &self.0;
        let failure = file.rewind().err().map(|error| Err(error.into()));
        failure
            .into_iter()
            .chain(othello::read_games(file, basic::decode_text, rules))
    }
}

/// A pipe can be read only once. The copy has no name to leave behind.
fn copy_of(pipe: &Path) -> Result<File> {
    let mut pipe = input::reader(pipe)?.take(LARGEST_FILE + 1);
    let mut copy = tempfile::tempfile().context("cannot make a temporary file")?;
    io::copy(&mut pipe, &mut copy)?;
    copy.rewind()?;
    Ok(copy)
}

/// Goes through a file's games before any work is done on them, and counts those that can be
/// played. It fails at one that is wrong, and tells of any that are only of another kind.
pub fn count_playable(
    path: &Path,
    games: impl Iterator<Item = Result<GameRecord, othello::Error>>,
    most: usize,
) -> Result<usize> {
    let (mut playable, mut others, mut first_other) = (0, 0, None);
    for (number, game) in (1..).zip(games) {
        match game {
            Ok(_) => playable += 1,
            Err(error) => {
                let reason = error.why_unplayable().ok_or(error)?;
                first_other
                    .get_or_insert_with(|| format!("game {number} is left out, as {reason}"));
                others += 1;
            }
        }
        if playable == most {
            break;
        }
    }
    match (playable, first_other) {
        (0, None) => bail!(
            "there is no game in it: give PGN, GGF, WTHOR, or one game a line, such as f5d6c3d3"
        ),
        (0, Some(first)) => bail!("there is no game to play: {first}"),
        (_, Some(first)) => tell(format_args!(
            "{}: {first} ({others} left out in all)",
            input::name(path)
        )),
        (_, None) => {}
    }
    Ok(playable)
}

/// The games that [`count_playable`] counted, each with its number in the file.
pub fn playable<G, E>(
    games: impl Iterator<Item = Result<G, E>>,
) -> impl Iterator<Item = (usize, G)> {
    (1..)
        .zip(games)
        .filter_map(|(number, game)| Some((number, game.ok()?)))
}
