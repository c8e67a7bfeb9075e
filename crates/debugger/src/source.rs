//! A cartridge as source for pasmo.

use std::collections::{BTreeMap, BTreeSet};

use crate::map::{CARTRIDGE, RAM};
use crate::survey::{Piece, SHORTEST_TEXT, Survey, is_printable};
use crate::system_calls::SystemCall;
use crate::{Error, Symbols};

const INDENT: usize = 16;
const BYTES_IN_A_ROW: usize = 8;
const LONGEST_TEXT: usize = 40;

/// What pasmo does not take for a name.
const RESERVED: &str = "a b c d e h l i r af bc de hl sp ix iy ixh ixl iyh iyl nz z nc po pe p m \
    adc add and bit call ccf cp cpd cpdr cpi cpir cpl daa dec di djnz ei ex exx halt im in inc ind \
    indr ini inir jp jr ld ldd lddr ldi ldir neg nop or otdr otir out outd outi pop push res ret \
    reti retn rl rla rlc rlca rld rr rra rrc rrca rrd rst sbc scf set sla sll sra srl sub xor \
    db defb defl defm defs defw ds dw else end endif endm endp equ exitm if ifdef ifndef incbin \
    include irp local macro org proc public rept defined eq ge gt high le low lt mod ne not nul shl shr \
    .error .shift .warning ?";

/// Source that pasmo assembles to exactly this image, of at most 8 KiB, with no other file.
///
/// Code is told from data by following it from the header, and by a guess for the rest.
pub fn disassemble(image: &[u8], symbols: &Symbols) -> Result<String, Error> {
    if !(1..=usize::from(RAM - CARTRIDGE)).contains(&image.len()) {
        return Err(Error::ImageSize(image.len()));
    }
    let survey = Survey::of(image);
    let mut writer = Writer {
        survey: &survey,
        symbols,
        used: BTreeMap::new(),
    };
    let mut labelled = BTreeSet::new();
    let mut lines = vec![format!("{:INDENT$}org ${CARTRIDGE:04X}\n", "")];
    let mut address = CARTRIDGE;
    while address < survey.end() {
        let (statements, length) = match survey.pieces.get(&address) {
            Some(piece) => (writer.piece(address, piece), piece.length()),
            None => writer.data(address),
        };
        let mut label = writer.name(address).map_or_else(String::new, |name| {
            labelled.insert(name.clone());
            name + ":"
        });
        if label.len() >= INDENT {
            lines.push(std::mem::take(&mut label) + "\n");
        }
        let mut place = format!("${address:04X}");
        for (statement, remark) in statements {
            let line = format!("{label:INDENT$}{statement:31} ; {place:5} {remark}");
            lines.push(line.trim_end_matches([' ', ';']).to_owned() + "\n");
            (label, place) = Default::default();
        }
        address += length;
    }
    let equates = writer
        .used
        .iter()
        .filter(|(name, _)| !labelled.contains(*name));
    let equates = equates.map(|(name, value)| format!("{name:15} equ ${value:04X}\n"));
    Ok(equates.chain(["\n".to_owned()]).chain(lines).collect())
}

/// A statement, and a remark on it.
type Line = (String, String);

fn plain(statement: String) -> Line {
    (statement, String::new())
}

struct Writer<'a> {
    survey: &'a Survey<'a>,
    symbols: &'a Symbols,
    /// The names that statements have used.
    used: BTreeMap<String, u16>,
}

impl Writer<'_> {
    fn name(&self, address: u16) -> Option<String> {
        let is_ours = |name: &str| {
            let is_made_up = name.len() == 5
                && name.starts_with('L')
                && u16::from_str_radix(&name[1..], 16).is_ok();
            is_made_up
                || SystemCall::is_name(name)
                || RESERVED
                    .split(' ')
                    .any(|word| word.eq_ignore_ascii_case(name))
        };
        let is_usable = |name: &&str| !is_ours(name) && self.symbols.value(name) == Some(address);
        let made_up = || {
            self.survey
                .targets
                .contains(&address)
                .then(|| format!("L{address:04X}"))
        };
        self.symbols
            .name(address)
            .filter(is_usable)
            .map(str::to_owned)
            .or_else(made_up)
    }

    fn word(&mut self, value: u16) -> String {
        let name = self
            .name(value)
            .inspect(|name| _ = self.used.insert(name.clone(), value));
        name.unwrap_or_else(|| format!("${value:04X}"))
    }

    fn word_at(&mut self, address: u16) -> String {
        self.word(self.survey.word(address))
    }

    fn bytes(&self, start: u16, length: u16) -> String {
        let bytes =
            (start..start + length).map(|address| format!("${:02X}", self.survey.byte(address)));
        format!("db {}", bytes.collect::<Vec<_>>().join(","))
    }

    fn piece(&mut self, address: u16, piece: &Piece) -> Vec<Line> {
        match piece {
            Piece::Code(found) if found.assembles => {
                let word = found.word.map(|word| self.word(word));
                vec![plain(found.naming(&word.unwrap_or_default()))]
            }
            Piece::Code(found) => vec![(self.bytes(address, found.length), found.to_string())],
            Piece::Call(call) => self.call(address, call),
            Piece::MenuNode => {
                let words = [0, 2, 4].map(|offset| self.word_at(address + offset));
                vec![(
                    format!("dw {}", words.join(",")),
                    "menu: next, name, start".to_owned(),
                )]
            }
            Piece::Event => vec![
                (self.bytes(address, 1), "event".to_owned()),
                plain(format!("dw {}", self.word_at(address + 1))),
            ],
        }
    }

    fn call(&mut self, address: u16, call: &SystemCall) -> Vec<Line> {
        let Some(name) = call.name() else {
            return vec![(self.bytes(address, call.length), "user call".to_owned())];
        };
        self.used.insert(name.to_owned(), (call.byte & !1).into());
        let head = format!("db {name}{}", if call.has_arguments() { "+1" } else { "" });
        let mut lines = vec![plain(head)];
        for run in call
            .arguments
            .chunk_by(|one, next| one.0.len() == next.0.len())
        {
            let is_word = run[0].0.len() == 2;
            let values = run.iter().map(|&(_, value)| {
                if is_word {
                    self.word(value)
                } else {
                    format!("${value:02X}")
                }
            });
            let values = values.collect::<Vec<_>>().join(",");
            let registers: Vec<_> = run.iter().map(|argument| argument.0).collect();
            lines.push((
                format!("{} {values}", if is_word { "dw" } else { "db" }),
                registers.join(", "),
            ));
        }
        lines
    }

    /// One row of data, and its length. It stops short of the next piece or label.
    fn data(&self, start: u16) -> (Vec<Line>, u16) {
        let is_data = |address: &u16| {
            !self.survey.pieces.contains_key(address) && self.name(*address).is_none()
        };
        let rest = (start + 1..self.survey.end()).take_while(is_data).count();
        let bytes = &self.survey.image[usize::from(start - CARTRIDGE)..][..=rest];
        let same = |from: usize| {
            bytes[from..]
                .iter()
                .take_while(|&&byte| byte == bytes[from])
                .count()
        };
        let text = |from: usize| {
            bytes[from..]
                .iter()
                .take(LONGEST_TEXT)
                .take_while(|&&byte| is_printable(byte))
                .count()
        };
        let (statement, length) = if same(0) > BYTES_IN_A_ROW {
            (format!("ds {},${:02X}", same(0), bytes[0]), same(0))
        } else if text(0) >= SHORTEST_TEXT {
            let words = String::from_utf8_lossy(&bytes[..text(0)]);
            match bytes.get(words.len()) {
                Some(0) => (format!("db \"{words}\",0"), words.len() + 1),
                _ => (format!("db \"{words}\""), words.len()),
            }
        } else {
            let most = bytes.len().min(BYTES_IN_A_ROW);
            let length = (1..most)
                .find(|&from| text(from) >= SHORTEST_TEXT)
                .unwrap_or(most);
            (self.bytes(start, length as u16), length)
        };
        (vec![plain(statement)], length as u16)
    }
}
