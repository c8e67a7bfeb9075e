//! Statements.

use super::cursor::Cursor;
use super::expression::{ARITHMETIC, Name, number};
use super::fact::{Fault, Kind, Oddity};
use crate::codes::{
    BOX, CLEAR, FOR, GOSUB, GOTO, IF, INPUT, LINE, LIST, NEXT, PRINT, RETURN, RUN, STEP, TO,
    keyword,
};
use crate::words::Role;

const LATER_ARRAY: Fault = Fault::Later("the array *()");

impl Cursor<'_> {
    /// The rest of the line.
    pub fn statements(&mut self) {
        while self.peek().is_some() {
            self.begin_statement();
            while !self.is_at_end() {
                if self.statement().is_none() {
                    self.at = self.at.max(self.statement.end);
                    break;
                }
            }
            self.take(b";");
        }
    }

    fn statement(&mut self) -> Option<()> {
        let (first, was_reached) = (self.peek()?, self.is_reached);
        self.at += 1;
        match first {
            b'.' => self.at = self.line.len(),
            b':' => self.tape_statement(&[INPUT, LIST, RUN, PRINT, RETURN])?,
            b'*' if self.is_next(b"(") => return self.fail_from(self.at - 1, LATER_ARRAY),
            b'*' => self.tape_statement(&[PRINT])?,
            b'$' => self.decimal_arithmetic()?,
            b'A'..=b'Z' | b'@' | b'%' | b'&' => {
                self.at -= 1;
                self.assignments()?;
            }
            IF => {
                self.expression()?;
                if self.peek().is_none() {
                    self.note_here(Kind::Oddity(Oddity::BareIf));
                }
                return Some(());
            }
            GOTO => {
                self.destination()?;
                self.note(Kind::Goto, self.at..self.at);
                self.is_reached = false;
            }
            GOSUB => self.destination()?,
            RUN | RETURN => self.is_reached = false,
            FOR => self.for_loop()?,
            NEXT => self.variable(Kind::Next)?,
            PRINT => self.print()?,
            INPUT => self.input()?,
            LIST => self.list()?,
            LINE => self.values("LINE", 3)?,
            BOX => self.values("BOX", 5)?,
            CLEAR => {}
            _ => return self.fail_from(self.at - 1, Fault::Start(first)),
        }
        if !self.is_at_end() {
            let is_reached = std::mem::replace(&mut self.is_reached, was_reached);
            let oddity = [Oddity::Ignored, Oddity::RunOn][usize::from(is_reached)];
            self.note(
                Kind::Oddity(oddity),
                self.at..self.statement.end.max(self.at),
            );
            self.is_reached = is_reached;
        }
        Some(())
    }

    /// What follows a colon or a star.
    fn tape_statement(&mut self, keywords: &[u8]) -> Option<()> {
        let expected = Fault::Expected(match keywords {
            [_] => "PRINT",
            _ => "INPUT, LIST, PRINT, RETURN or RUN",
        });
        if self.peek().and_then(keyword).is_none() {
            return self.fail(expected);
        } else if self.is_next(&[RUN]) {
            self.note_here(Kind::ReachesIn);
        }
        if !self.take(keywords) {
            self.note_here(Kind::GuessedFault(expected));
            self.at = self.statement.end;
        } else if let Some(digit @ b'0'..=b'9') = self.peek() {
            self.note_here(Kind::GuessedFault(Fault::Start(digit)));
            self.at = self.statement.end;
        }
        Some(())
    }

    fn decimal_arithmetic(&mut self) -> Option<()> {
        if !self.take(ARITHMETIC) {
            return self.fail(Fault::Expected("+, -, × or ÷"));
        }
        for operand in 0..3 {
            if operand > 0 {
                self.expect(b',', "\",\"")?;
            }
            self.expect(b'@', "an element of the array")?;
            self.argument()?;
        }
        Some(())
    }

    /// Assignments with commas between them, of which the last may be `STOP` or a `CALL` instead.
    fn assignments(&mut self) -> Option<()> {
        loop {
            let (next, start) = (self.peek(), self.at);
            if self.rest().starts_with(b"STOP") {
                self.at += 4;
                self.is_reached = false;
                return Some(());
            } else if self.rest().starts_with(b"CALL") {
                self.at += 4;
                self.note(Kind::ReachesIn, start..self.at);
                return self.expression();
            } else if next == Some(b'&') {
                self.at += 1;
                self.argument()?;
            } else if self.rest().starts_with(b"TV") || self.rest().starts_with(b"MU") {
                self.at += 2;
            } else {
                self.variable(Kind::Sets)?;
            }
            self.assigned_value()?;
            if !self.take(b",") {
                return Some(());
            }
        }
    }

    fn assigned_value(&mut self) -> Option<()> {
        self.expect(b'=', "\"=\"")?;
        self.expression()
    }

    /// Something that can be set. If it is a letter, `usage` makes the fact of it.
    fn variable(&mut self, usage: fn(u8) -> Kind) -> Option<()> {
        let (next, start) = (self.peek(), self.at);
        if next == Some(b'%') {
            self.note_here(Kind::ReachesIn);
        }
        if self.take(b"@%") {
            return self.argument();
        } else if !next.is_some_and(|code| code.is_ascii_uppercase()) {
            return self.fail(Fault::Expected("a variable"));
        }
        match self.name() {
            Name::Letter(letter) => self.note(usage(letter), start..self.at),
            Name::Word(word) if word.role == Role::Variable => {}
            Name::Word(word) => return self.fail_from(start, Fault::NotVariable(word.name)),
        }
        Some(())
    }

    fn destination(&mut self) -> Option<()> {
        self.peek();
        let start = self.at;
        self.expression()?;
        let text = self.line[start..self.at].trim_ascii_end();
        if let Some(line) = number(text) {
            self.note(Kind::Jump(line), start..start + text.len());
        }
        Some(())
    }

    fn for_loop(&mut self) -> Option<()> {
        self.variable(Kind::For)?;
        self.assigned_value()?;
        self.expect(TO, "TO")?;
        self.expression()?;
        if self.take(&[STEP]) {
            self.expression()?;
        }
        Some(())
    }

    fn print(&mut self) -> Option<()> {
        if self.is_next(b",") {
            self.note_here(Kind::GuessedFault(Fault::Expected("a value")));
            while self.take(b",") {}
        }
        while !self.is_at_end() {
            let is_width = self.take(b"#");
            if is_width || self.string().is_none() {
                self.expression()?;
            } else {
                self.after_printed_string()?;
            }
            if !is_width && !self.is_next(b",") {
                break;
            }
            while self.take(b",") {}
        }
        Some(())
    }

    /// Bally's BASIC may let a string begin an expression, or have a variable straight after it.
    fn after_printed_string(&mut self) -> Option<()> {
        let needs_comma = Kind::GuessedFault(Fault::Expected("\",\""));
        let next = self.peek();
        let is_lone_letter = matches!(self.rest(), [b'A'..=b'Z'] | [b'A'..=b'Z', b',' | b';', ..]);
        if is_lone_letter {
            self.note_here(needs_comma);
            self.at += 1;
        } else if next.is_some_and(|code| ARITHMETIC.contains(&code) || b"=#<>".contains(&code)) {
            self.note_here(needs_comma);
            self.operations()?;
        }
        Some(())
    }

    fn input(&mut self) -> Option<()> {
        loop {
            let is_string_alone =
                self.string().is_some() && (self.is_at_end() || self.is_next(b","));
            if !is_string_alone {
                self.variable(Kind::Sets)?;
            }
            if !self.take(b",") {
                return Some(());
            } else if self.is_at_end() {
                self.note_here(Kind::GuessedFault(Fault::Expected("a variable")));
                return Some(());
            }
        }
    }

    fn list(&mut self) -> Option<()> {
        if !self.is_at_end() && !self.is_next(b",") {
            self.expression()?;
        }
        if self.take(b",") {
            self.expression()?;
        }
        Some(())
    }
}
