//! Decodes a whole recording, in one pass and in bounded memory.

use crate::audio::Audio;
use crate::demodulate::Demodulator;
use crate::{Cause, Error, Item, Program, Recording, astrobasic, limits, programs, spans};

/// Progress is reported in steps of this much.
const PROGRESS_STEP: f32 = 0.002;

/// Finds and reads every program in a recording. `progress` is told the share that is done, from
/// 0 to 1. Damage is no error: it is noted in the bytes that it touches.
pub fn decode(item: &Item, progress: &mut dyn FnMut(f32)) -> Result<Recording, Error> {
    read(item, progress).map_err(|cause| cause.in_file(item.name()))
}

fn read(item: &Item, progress: &mut dyn FnMut(f32)) -> Result<Recording, Cause> {
    let mut audio = Audio::open(item, 0.0)?;
    let mut demodulator = Demodulator::new(audio.rate(), audio.channels());
    let mut reported = 0.0;
    while let Some(block) = audio.next_block() {
        demodulator.push(block);
        if audio.seconds() > f64::from(limits::HOURS * 3600) {
            let message = format!("the recording is longer than {} hours", limits::HOURS);
            return Err(Cause::BeyondLimit(message));
        }
        if audio.progress() >= reported + PROGRESS_STEP {
            reported = audio.progress();
            progress(reported);
        }
    }
    let heard = demodulator.finish();
    let duration = audio.seconds();
    let programs = programs::assemble(heard.stretches);
    progress(1.0);

    // Parts of a 2000-baud signal can pass for badly damaged 300-baud bytes.
    if programs.iter().all(is_badly_damaged) && astrobasic::is_heard_in(item) {
        return Err(Cause::AstroBasic);
    }
    if programs.is_empty() {
        return Err(match audio.read_error() {
            Some(error) => Cause::BadAudio(error),
            None if duration == 0.0 => Cause::BadAudio("it holds no samples".into()),
            None => Cause::NoProgram,
        });
    }
    Ok(Recording {
        duration,
        spans: spans::lay_out(&heard.sounds, &programs, duration),
        programs,
        read_error: audio.read_error(),
    })
}

fn is_badly_damaged(program: &Program) -> bool {
    let damaged = program.bytes.iter().filter(|byte| byte.damage.is_some());
    damaged.count() * 10 > program.bytes.len()
}
