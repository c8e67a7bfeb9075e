//! A state, as a frontend stores it. Numbers are little-endian.
//!
//! | bytes | content |
//! |---|---|
//! | 16 | `astrojello retro` |
//! | 4 | format version |
//! | 4 | CRC-32 of the second and third part |
//! | | three *parts*, each after 4 bytes with its length |
//! | rest | zeros |
//!
//! 1. The *origin*: a [save state](machine::SaveState) of the machine at power-on, which has our
//!    ROMs, the tape and a checksum of its own. It is written once, and read only if it differs.
//! 2. The machine's [`Snapshot`] with no tape, as MessagePack with field names.
//! 3. The last [`Input`] and the [`LockstepState`], likewise. They hold nothing that the user has
//!    made, so a release that cannot read them goes on as if all had been let go.
//!
//! Only the origin is compressed: frontends rewind by the difference between two states.

use machine::Snapshot;
use player::LockstepState;

use crate::{Error, Input};

const MAGIC: &[u8; 16] = b"astrojello retro";
const VERSION: u32 = 1;
/// For the largest RAM expansion, the referee's copy of the picture, and keys that wait.
const ROOM_FOR_A_MOMENT: usize = 192 << 10;

/// What a state holds.
pub struct State<'a> {
    pub origin: &'a [u8],
    pub snapshot: Snapshot,
    pub controls: (Input, LockstepState),
}

/// The size of the states of a content that starts with this origin, and whose program has so many
/// bytes. It has room for the origin that other options or another release make of that content,
/// and is the same for two players whose files have other names.
pub fn size(origin: &[u8], program: usize) -> usize {
    (2 * (origin.len() + program) + ROOM_FOR_A_MOMENT).next_multiple_of(128 << 10)
}

/// Whether states of a size have room for an origin.
pub fn has_room(size: usize, origin: &[u8]) -> bool {
    origin.len() + ROOM_FOR_A_MOMENT <= size
}

pub fn write(
    buffer: &mut [u8],
    origin: &[u8],
    mut snapshot: Snapshot,
    controls: (&Input, &LockstepState),
) -> Result<(), Error> {
    snapshot.swap_tape(None);
    let snapshot = rmp_serde::to_vec_named(&snapshot).expect("a snapshot is plain data");
    let controls = rmp_serde::to_vec_named(&controls).expect("the controls are plain data");
    let mut rest = buffer;
    let mut put = |bytes: &[u8]| {
        let room = rest.split_off_mut(..bytes.len()).ok_or(Error::NoRoom)?;
        room.copy_from_slice(bytes);
        Ok::<_, Error>(())
    };
    put(MAGIC)?;
    put(&VERSION.to_le_bytes())?;
    put(&checksum(&snapshot, &controls).to_le_bytes())?;
    for part in [origin, &snapshot, &controls] {
        put(&(part.len() as u32).to_le_bytes())?;
        put(part)?;
    }
    rest.fill(0);
    Ok(())
}

pub fn read(state: &[u8]) -> Result<State<'_>, Error> {
    let rest = &mut state.strip_prefix(MAGIC).ok_or(Error::NotAState)?;
    match take_number(rest)? {
        VERSION => {}
        other => return Err(Error::StateVersion(other)),
    }
    let crc = take_number(rest)?;
    let (origin, snapshot, controls) = (take_part(rest)?, take_part(rest)?, take_part(rest)?);
    if crc != checksum(snapshot, controls) {
        return Err(Error::DamagedState);
    }
    Ok(State {
        origin,
        snapshot: rmp_serde::from_slice(snapshot)?,
        controls: rmp_serde::from_slice(controls).unwrap_or_default(),
    })
}

fn take_number(bytes: &mut &[u8]) -> Result<u32, Error> {
    let (number, rest) = bytes.split_first_chunk().ok_or(Error::DamagedState)?;
    *bytes = rest;
    Ok(u32::from_le_bytes(*number))
}

fn take_part<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8], Error> {
    let length = take_number(bytes)? as usize;
    bytes.split_off(..length).ok_or(Error::DamagedState)
}

fn checksum(snapshot: &[u8], controls: &[u8]) -> u32 {
    let mut crc = crc32fast::Hasher::new();
    crc.update(snapshot);
    crc.update(controls);
    crc.finalize()
}
