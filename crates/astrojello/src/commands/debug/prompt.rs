//! Where the debugger's commands come from, and Ctrl-C.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use signal_hook::consts::SIGINT;
use signal_hook::flag;

const LONGEST_LINE: u64 = 64 << 10;
/// At a terminal, Enter alone does these again.
const REPEATED: [&str; 5] = ["step", "s", "next", "n", "back"];

pub struct Prompt {
    /// None if the commands come from a pipe or a file.
    editor: Option<DefaultEditor>,
    to_repeat: String,
    /// While this is set, Ctrl-C ends the process as usual.
    is_reading: Arc<AtomicBool>,
    is_interrupted: Arc<AtomicBool>,
}

impl Prompt {
    pub fn new() -> Result<Self> {
        let (is_reading, is_interrupted) = (Arc::default(), Arc::default());
        flag::register_conditional_default(SIGINT, Arc::clone(&is_reading))?;
        flag::register(SIGINT, Arc::clone(&is_interrupted))?;
        Ok(Self {
            editor: io::stdin()
                .is_terminal()
                .then(DefaultEditor::new)
                .transpose()?,
            to_repeat: String::new(),
            is_reading,
            is_interrupted,
        })
    }

    pub fn is_terminal(&self) -> bool {
        self.editor.is_some()
    }

    /// Whether Ctrl-C has been pressed since the last line was read.
    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    /// The next line, if there is one.
    pub fn read(&mut self) -> Result<Option<String>> {
        self.is_reading.store(true, Ordering::Relaxed);
        let line = match &mut self.editor {
            Some(editor) => edit(editor, &mut self.to_repeat),
            None => read_piped(),
        };
        self.is_interrupted.store(false, Ordering::Relaxed);
        self.is_reading.store(false, Ordering::Relaxed);
        line.context("standard input")
    }
}

fn edit(editor: &mut DefaultEditor, to_repeat: &mut String) -> Result<Option<String>> {
    let line = match editor.readline("(debug) ") {
        Ok(line) => line,
        Err(ReadlineError::Interrupted) => return Ok(Some(String::new())),
        Err(ReadlineError::Eof) => return Ok(None),
        Err(error) => return Err(error.into()),
    };
    let Some(command) = line.split_whitespace().next() else {
        return Ok(Some(to_repeat.clone()));
    };
    editor.add_history_entry(&line)?;
    *to_repeat = if REPEATED.contains(&command) {
        line.clone()
    } else {
        String::new()
    };
    Ok(Some(line))
}

fn read_piped() -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = io::stdin()
        .lock()
        .take(LONGEST_LINE + 1)
        .read_until(b'\n', &mut bytes)?;
    ensure!(
        length as u64 <= LONGEST_LINE,
        "a line is too long: {LONGEST_LINE} bytes is the most"
    );
    Ok((length > 0)
        .then(|| basic::decode_text(&bytes))
        .transpose()?)
}
