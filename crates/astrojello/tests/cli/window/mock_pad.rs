//! A USB pad below the real gilrs: a preloaded library that gives it a FIFO as an evdev device.

use std::fs::File;
use std::io::Write;
use std::process::Command;

use super::desktop::until;
use crate::Home;

const KEY: u16 = 1;
const AXIS: u16 = 3;
const FIRST_BUTTON: u16 = 0x120;
const CENTRE: i32 = 127;
/// The first of two axes, as evdev numbers them.
pub const STICK: u16 = 0;
pub const HAT: u16 = 0x10;

#[derive(Clone, Copy)]
pub struct Kind {
    /// Bus, vendor, product and version.
    pub id: &'static str,
    /// The axes that steer.
    pub axes: u16,
    /// The numbers of two of its buttons.
    pub south: u16,
    pub start: u16,
}

pub struct MockPad<'a> {
    home: &'a Home,
    kind: Kind,
    fifo: File,
}

impl<'a> MockPad<'a> {
    pub fn new(home: &'a Home, kind: Kind) -> Self {
        let mut source = std::fs::read_to_string(testkit::outside_data("mock-pad/pad.c")).unwrap();
        if kind.axes == HAT {
            let stick = "reply[0] = 1 << ABS_X | 1 << ABS_Y;";
            assert!(source.contains(stick));
            // Like a real pad with a hat, it has the axes of a right stick too.
            source = source.replace(stick, "reply[0] = 0x3F; reply[ABS_HAT0X / 8] = 3;");
        }
        home.write("pad.c", source)
            .shell("cc -shared -fPIC -o pad.so pad.c && mkfifo pad");
        let fifo = File::options()
            .read(true)
            .write(true)
            .open(home.path("pad"));
        Self {
            home,
            kind,
            fifo: fifo.unwrap(),
        }
    }

    pub fn plug_into(&self, command: &mut Command) {
        command
            .env("LD_PRELOAD", self.home.path("pad.so"))
            .env("PAD_FIFO", self.home.path("pad"))
            .env("PAD_ID", self.kind.id);
    }

    /// Taps `up`, `down`, `left`, `right`, `south` and `start`, one after another.
    pub fn tap(&self, names: &str) {
        let Kind {
            axes, south, start, ..
        } = self.kind;
        for name in names.split(' ') {
            let (kind, code, down, up) = match name {
                "left" => (AXIS, axes, 0, CENTRE),
                "right" => (AXIS, axes, 255, CENTRE),
                "up" => (AXIS, axes + 1, 0, CENTRE),
                "down" => (AXIS, axes + 1, 255, CENTRE),
                "south" => (KEY, FIRST_BUTTON + south, 1, 0),
                "start" => (KEY, FIRST_BUTTON + start, 1, 0),
                _ => panic!("no {name} on a pad"),
            };
            // The pad is read about once a frame, and two taps in one frame would be a diagonal.
            for _ in 0..2 {
                self.send(&[(0, 0, 0)]);
            }
            // Down and up come together, so that no delay can make a tap repeat.
            self.send(&[(kind, code, down), (0, 0, 0), (kind, code, up), (0, 0, 0)]);
        }
    }

    /// Writes `input_event`s, and waits until they have been read.
    fn send(&self, events: &[(u16, u16, i32)]) {
        let mut bytes = Vec::new();
        for (kind, code, value) in events {
            bytes.extend([0; 2 * size_of::<usize>()]);
            bytes.extend([kind.to_ne_bytes(), code.to_ne_bytes()].concat());
            bytes.extend(value.to_ne_bytes());
        }
        (&self.fifo).write_all(&bytes).unwrap();
        until("the pad to be read", || {
            // This says whether there is input, and takes none.
            let mut peek = Command::new("bash");
            peek.args(["-c", "read -t 0"]);
            let fifo = self.fifo.try_clone().unwrap();
            !peek.stdin(fifo).status().unwrap().success()
        });
    }
}
