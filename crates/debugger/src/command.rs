//! One line that is typed at the debugger.

use std::ops::RangeInclusive;

use astrocade::{AccessKind, Console};
use machine::{Interpreter, Variable};

use crate::breakpoints::{Breakpoint, Trigger, WRITES};
use crate::register::Register;
use crate::{Error, Expression, Symbols};

pub(crate) enum Command {
    List,
    Break(Breakpoint),
    Delete(Option<usize>),
    Continue,
    Step(usize),
    Next(usize),
    Finish,
    Back(usize),
    BackToWrite(u16),
    BackTo(Trigger),
    StepLines(Interpreter, usize),
    BackLines(Interpreter, usize),
    Variables(Interpreter, Vec<Variable>),
    Profile(Interpreter, usize),
    Registers,
    Memory(u16, usize),
    Disassemble(u16, usize),
    SetRegister(Register, u16),
    SetMemory(u16, Vec<u8>),
    History(usize),
    Help,
}

/// Addresses are worked out at once, and conditions each time that they are tried.
pub(crate) fn parse(
    line: &str,
    console: &Console,
    symbols: &Symbols,
    interpreter: Option<Interpreter>,
) -> Result<Command, Error> {
    let line = line.split('#').next().unwrap_or_default();
    let all: Vec<_> = line.split_whitespace().collect();
    let mut words = Words {
        rest: &all,
        console,
        symbols,
        interpreter,
    };
    let name = words.next().to_lowercase();
    let command = match name.as_str() {
        "break" | "b" | "watch" if words.rest.is_empty() => Command::List,
        "break" | "b" => words
            .place()
            .and_then(|trigger| words.breakpoint(trigger, &all))?,
        "watch" => words
            .watched()
            .and_then(|trigger| words.breakpoint(trigger, &all))?,
        "delete" if words.rest.is_empty() => Command::Delete(None),
        "delete" => Command::Delete(Some(words.count(0)?)),
        "continue" | "c" => Command::Continue,
        "step" | "s" if words.take("basic") => {
            Command::StepLines(words.own_basic()?, words.count(1)?)
        }
        "step" | "s" => Command::Step(words.count(1)?),
        "next" | "n" => Command::Next(words.count(1)?),
        "finish" => Command::Finish,
        "back" if words.skip("write") => Command::BackToWrite(words.address()?),
        "back" if words.skip("to") => Command::BackTo(words.code()?),
        "back" if words.take("basic") => Command::BackLines(words.own_basic()?, words.count(1)?),
        "back" if words.rest.iter().all(|word| word.parse::<u64>().is_ok()) => {
            Command::Back(words.count(1)?)
        }
        "back" => {
            return Err(Error::expected(
                "a count, `basic`, `write ADDRESS` or `to ADDRESS`",
                words.next(),
            ));
        }
        "registers" | "r" => Command::Registers,
        "memory" | "m" => Command::Memory(words.address()?, words.count(64)?.min(0x1_0000)),
        "disassemble" | "d" if words.rest.is_empty() => Command::Disassemble(console.cpu().pc, 10),
        "disassemble" | "d" => {
            Command::Disassemble(words.address()?, words.count(10)?.min(0x1_0000))
        }
        "set" => words.assignment()?,
        "history" => Command::History(words.count(20)?),
        "variables" | "v" => {
            let interpreter = interpreter.ok_or(Error::UnknownBasic)?;
            let named = (0..words.rest.len()).map(|_| words.variable());
            Command::Variables(interpreter, named.collect::<Result<_, _>>()?)
        }
        "profile" => Command::Profile(words.own_basic()?, words.count(20)?),
        "help" | "?" => return Ok(Command::Help),
        _ => return Err(Error::UnknownCommand(name.chars().take(40).collect())),
    };
    match words.next() {
        "" => Ok(command),
        extra => Err(Error::expected("the end of the line", extra)),
    }
}

/// What is left of a line.
struct Words<'a> {
    rest: &'a [&'a str],
    console: &'a Console,
    symbols: &'a Symbols,
    interpreter: Option<Interpreter>,
}

impl<'a> Words<'a> {
    /// The next word, which at the end is empty.
    fn next(&mut self) -> &'a str {
        self.rest.split_off_first().unwrap_or(&"")
    }

    fn is_next(&self, keyword: &str) -> bool {
        self.rest
            .first()
            .is_some_and(|word| word.eq_ignore_ascii_case(keyword))
    }

    fn take(&mut self, keyword: &str) -> bool {
        self.is_next(keyword) && !self.next().is_empty()
    }

    /// A keyword has something after it. Alone, it may be a label.
    fn skip(&mut self, keyword: &str) -> bool {
        let has_more = self
            .rest
            .get(1)
            .is_some_and(|word| !word.eq_ignore_ascii_case("if"));
        has_more && self.take(keyword)
    }

    fn value(
        &self,
        word: &str,
        what: &'static str,
        range: RangeInclusive<i64>,
    ) -> Result<i64, Error> {
        if word.is_empty() {
            return Err(Error::expected(what, word));
        }
        let value = Expression::parse(word, self.symbols)?.evaluate(self.console);
        range
            .contains(&value)
            .then_some(value)
            .ok_or_else(|| Error::expected(what, word))
    }

    fn number(&mut self, what: &'static str, range: RangeInclusive<i64>) -> Result<i64, Error> {
        let word = self.next();
        self.value(word, what, range)
    }

    fn address(&mut self) -> Result<u16, Error> {
        Ok(self.number("an address", 0..=0xFFFF)? as u16)
    }

    fn byte(&mut self) -> Result<u8, Error> {
        Ok(self.number("a byte", -128..=0xFF)? as u8)
    }

    fn count(&mut self, default: usize) -> Result<usize, Error> {
        if self.rest.is_empty() {
            return Ok(default);
        }
        Ok(self.number("a number from 1 to ten million", 1..=10_000_000)? as usize)
    }

    fn place(&mut self) -> Result<Trigger, Error> {
        Ok(if self.skip("line") {
            Trigger::Line(self.number("a line from 0 to 262", 0..=262)? as u16)
        } else if self.is_next("if") {
            Trigger::Anywhere
        } else {
            self.code()?
        })
    }

    /// An instruction, or a line of BASIC.
    fn code(&mut self) -> Result<Trigger, Error> {
        if !self.skip("basic") {
            return Ok(Trigger::Address(self.address()?));
        }
        let interpreter = self.own_basic()?;
        let line = self.number("a line from 1 to 32767", 1..=32767)?;
        Ok(Trigger::BasicLine(interpreter, line as u16))
    }

    fn own_basic(&self) -> Result<Interpreter, Error> {
        (self.interpreter.filter(|it| it.is_own())).ok_or(Error::NotOwnBasic)
    }

    fn variable(&mut self) -> Result<Variable, Error> {
        let (interpreter, word) = (self.interpreter.ok_or(Error::UnknownBasic)?, self.next());
        let is_known = |it: &Variable| {
            it.address().is_none() || interpreter.variables().any(|known| known == *it)
        };
        let variable = word.parse().ok().filter(is_known);
        variable.ok_or_else(|| Error::expected("a variable, such as A or @(3)", word))
    }

    fn watched(&mut self) -> Result<Trigger, Error> {
        use AccessKind::{Fetch, Input, MagicWrite, Output, Read, Write};
        const KINDS: [(&str, &[AccessKind]); 6] = [
            ("write", WRITES),
            ("read", &[Read, Fetch]),
            ("access", &[Read, Fetch, Write, MagicWrite]),
            ("port", &[Input, Output]),
            ("in", &[Input]),
            ("out", &[Output]),
        ];
        if self.skip("basic") {
            let (word, variable) = (self.rest[0], self.variable()?);
            let address = variable
                .address()
                .ok_or_else(|| Error::expected("a variable that is not in the array", word))?;
            // Its high byte is written last.
            return Ok(Trigger::Use(WRITES, address + 1..=address + 1));
        }
        let named = KINDS.into_iter().find(|(keyword, _)| self.skip(keyword));
        let kinds = named.map_or(WRITES, |(_, kinds)| kinds);
        let (what, most) = match kinds[0] {
            Input | Output => ("a port, or a rising range of them", 0xFF),
            _ => ("an address, or a rising range of them", 0xFFFF),
        };
        let word = self.next();
        let (first, last) = word.split_once("..").unwrap_or((word, word));
        let first = self.value(first, what, 0..=most)?;
        Ok(Trigger::Use(
            kinds,
            first as u16..=self.value(last, what, first..=most)? as u16,
        ))
    }

    fn breakpoint(&mut self, trigger: Trigger, line: &[&str]) -> Result<Command, Error> {
        let mut condition = None;
        if self.is_next("if") {
            condition = Some(Expression::parse(&self.rest[1..].join(" "), self.symbols)?);
            self.rest = &[];
        }
        let text = line[1..].join(" ");
        Ok(Command::Break(Breakpoint {
            trigger,
            condition,
            text,
        }))
    }

    /// `a 5`, `a = 5` or `$4000 1 2 3`.
    fn assignment(&mut self) -> Result<Command, Error> {
        let line = self.rest.join(" ").replacen('=', " ", 1);
        let all: Vec<_> = line.split_whitespace().collect();
        let mut words = Words {
            rest: &all,
            ..*self
        };
        let target = words.next();
        let command = match Register::named(target) {
            Some(register) if register.is_byte => {
                Command::SetRegister(register, words.byte()?.into())
            }
            Some(register) => {
                Command::SetRegister(register, words.number("a word", -0x8000..=0xFFFF)? as u16)
            }
            None => {
                // `(hl)` is the byte at HL here too.
                let inner = target
                    .strip_prefix('(')
                    .and_then(|rest| rest.strip_suffix(')'));
                let address = words.value(
                    inner.unwrap_or(target),
                    "a register or an address",
                    0..=0xFFFF,
                )?;
                let bytes = (0..words.rest.len().max(1)).map(|_| words.byte());
                Command::SetMemory(address as u16, bytes.collect::<Result<_, _>>()?)
            }
        };
        self.rest = &self.rest[self.rest.len().saturating_sub(words.rest.len())..];
        Ok(command)
    }
}
