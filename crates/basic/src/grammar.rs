//! Whether Bally BASIC could run a line. Where the grammar is not known for sure, it is lenient.

use crate::codes::{DIVIDE, ERASE, TIMES, keyword};

/// The longer names, with the number of arguments that each takes.
const NAMES: [(&[u8], usize); 17] = [
    (b"ABS", 1),
    (b"PX", 2),
    (b"JX", 1),
    (b"JY", 1),
    (b"TR", 1),
    (b"KN", 1),
    (b"SZ", 0),
    (b"RM", 0),
    (b"XY", 0),
    (b"CX", 0),
    (b"CY", 0),
    (b"BC", 0),
    (b"FC", 0),
    (b"NT", 0),
    (b"MU", 0),
    (b"TV", 0),
    (b"KP", 0),
];

/// A line of this many codes is longer than the line buffer holds, even with a padded number.
pub const OVERLONG_LINE: usize = 111;

/// The offset at which a line, without its end, stops making sense.
pub fn first_fault(line: &[u8]) -> Option<usize> {
    if line.len() >= OVERLONG_LINE {
        return Some(OVERLONG_LINE - 1);
    }
    let mut parser = Parser { rest: line };
    parser.skip_while(|code| b" >".contains(&code));
    parser.skip_while(|code| code.is_ascii_digit());
    let is_sound = line.contains(&ERASE) || parser.statements().is_some();
    (!is_sound).then(|| line.len() - parser.rest.len())
}

/// Each method takes one piece of the grammar, or gives `None` where it could not.
struct Parser<'a> {
    rest: &'a [u8],
}

impl Parser<'_> {
    fn statements(&mut self) -> Option<()> {
        while self.peek().is_some() {
            if self.take(b";").is_some() {
                continue;
            }
            if self.word("IF").is_some() {
                self.expression()?;
                self.peek()?;
                continue;
            }
            self.statement()?;
            self.is_at_end().then_some(())?;
        }
        Some(())
    }

    fn statement(&mut self) -> Option<()> {
        if self.take(b".").is_some() {
            self.rest = &[];
            return Some(());
        }
        let Some(word) = keyword(self.peek()?) else {
            return self.unworded_statement();
        };
        self.rest = &self.rest[1..];
        match word {
            "CLEAR" | "RUN" | "RETURN" => Some(()),
            "LIST" if self.is_at_end() => Some(()),
            "LIST" => self.list(Self::expression),
            // What follows is never reached.
            "GOTO" => self.expression().map(|()| self.rest = &[]),
            "GOSUB" => self.expression(),
            "NEXT" => self.variable(),
            "LINE" => self.expressions(3),
            "BOX" => self.expressions(5),
            "FOR" => {
                self.assignment()?;
                self.word("TO")?;
                self.expression()?;
                self.word("STEP").map_or(Some(()), |()| self.expression())
            }
            "PRINT" | "INPUT" => self.items(),
            _ => None,
        }
    }

    fn unworded_statement(&mut self) -> Option<()> {
        if self.take(b":").or_else(|| self.take(b"*")).is_some() {
            keyword(self.peek()?)?;
            self.skip_while(|code| code != b';');
            Some(())
        } else if self.take(b"$").is_some() {
            self.any_of(&[b'+', b'-', TIMES, DIVIDE])?;
            self.expressions(3)
        } else if self.take(b"CALL").is_some() {
            self.expression()
        } else {
            self.take(b"STOP").or_else(|| self.list(Self::assignment))
        }
    }

    /// What `PRINT` or `INPUT` takes.
    fn items(&mut self) -> Option<()> {
        while !self.is_at_end() {
            let is_string = self.string().is_some();
            // A string of one character may be the start of an expression.
            if self.operator().is_some() || !is_string && self.peek() != Some(b',') {
                self.expression()?;
            } else if is_string {
                // It may be a prompt.
                self.variable();
            }
            if self.take(b",").is_none() {
                break;
            }
        }
        Some(())
    }

    fn assignment(&mut self) -> Option<()> {
        self.variable()?;
        self.take(b"=")?;
        self.expression()
    }

    fn list(&mut self, item: fn(&mut Self) -> Option<()>) -> Option<()> {
        item(self)?;
        while self.take(b",").is_some() {
            item(self)?;
        }
        Some(())
    }

    fn expressions(&mut self, count: usize) -> Option<()> {
        self.expression()?;
        (1..count).try_for_each(|_| self.take(b",").and_then(|()| self.expression()))
    }

    fn expression(&mut self) -> Option<()> {
        loop {
            self.any_of(b"+-");
            self.factor()?;
            if self.operator().is_none() {
                return Some(());
            }
        }
    }

    fn operator(&mut self) -> Option<()> {
        (self.take(b">=").or_else(|| self.take(b"<=")))
            .or_else(|| self.any_of(&[b'+', b'-', TIMES, DIVIDE, b'=', b'#', b'<', b'>']))
    }

    fn factor(&mut self) -> Option<()> {
        match self.peek()? {
            b'0'..=b'9' => {
                let digits = self.skip_while(|code| code.is_ascii_digit());
                str::from_utf8(digits).ok()?.parse::<i16>().ok().map(drop)
            }
            b'(' => self.arguments(1),
            b'"' | b'\'' => self.string(),
            _ if self.word("RND").is_some() => self.factor(),
            _ => self.variable(),
        }
    }

    /// A variable or a function.
    fn variable(&mut self) -> Option<()> {
        if self.any_of(b"@%&").is_some() {
            return self.factor();
        }
        match NAMES.iter().find(|(name, _)| self.take(name).is_some()) {
            Some((_, 0)) => Some(()),
            Some((_, 1)) => self.factor(),
            Some(&(_, count)) => self.arguments(count),
            None => self
                .peek()?
                .is_ascii_uppercase()
                .then(|| self.rest = &self.rest[1..]),
        }
    }

    fn arguments(&mut self, count: usize) -> Option<()> {
        self.take(b"(")?;
        self.expressions(count)?;
        self.take(b")")
    }

    /// The closing quote may be left off at the end of a line.
    fn string(&mut self) -> Option<()> {
        let quote = self.peek().filter(|code| b"\"'".contains(code))?;
        self.rest = &self.rest[1..];
        self.skip_while(|code| code != quote);
        self.take(&[quote]).or(Some(()))
    }

    fn is_at_end(&mut self) -> bool {
        matches!(self.peek(), None | Some(b';'))
    }

    fn word(&mut self, word: &str) -> Option<()> {
        (keyword(self.peek()?) == Some(word)).then(|| self.rest = &self.rest[1..])
    }

    fn any_of(&mut self, codes: &[u8]) -> Option<()> {
        codes
            .contains(&self.peek()?)
            .then(|| self.rest = &self.rest[1..])
    }

    fn take(&mut self, codes: &[u8]) -> Option<()> {
        self.peek()?;
        self.rest.strip_prefix(codes).map(|rest| self.rest = rest)
    }

    /// The next code that is not a space.
    fn peek(&mut self) -> Option<u8> {
        self.skip_while(|code| code == b' ');
        self.rest.first().copied()
    }

    fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) -> &[u8] {
        let count = self
            .rest
            .iter()
            .take_while(|&&code| is_skipped(code))
            .count();
        let (skipped, rest) = self.rest.split_at(count);
        self.rest = rest;
        skipped
    }
}

#[cfg(test)]
mod tests {
    use super::first_fault;

    fn fault_in(line: &str) -> Option<usize> {
        let bytes = crate::read_listing(line.as_bytes()).unwrap();
        first_fault(&bytes[..bytes.len() - 1])
    }

    #[test]
    fn every_kind_of_statement_passes() {
        for line in [
            "  10 A=1,B=-2;@(A+1)=(A>=B)mul 3div C;&(22)=%(-24576)",
            "20 if A=2B=3;if Aprint \"X\",#3,A,'Y',;goto 10+Amul 2 ANYTHING",
            "30 for I=1to ABS(N)step -1;next I;gosub 5;return ",
            "40 box 0,0,rnd (9),JX(1),PX(1,2);line 1,2,3;clear ;STOP",
            "50 input \"HOW MANY?\"N,M;TV=\"A\";print ;print \"OPEN",
            "60 .ANY (TEXT",
            "70 $+@(0),@(18),@(36);CALL20078;list 10,2",
            ">:return ;run ",
            "80",
        ] {
            assert_eq!(fault_in(line), None, "{line}");
        }
    }

    #[test]
    fn a_fault_is_found_where_it_is() {
        for (line, offset) in [
            ("10 A=(1+2", 9),
            ("10 A=1B=2", 6),
            ("10 box 1,2,3;A=1", 9),
            ("10 for I=1;next I", 7),
            ("10 A=99999;B=1", 10),
            ("10 if A=1", 7),
            ("=3;A=1", 0),
        ] {
            assert_eq!(fault_in(line), Some(offset), "{line}");
        }
    }
}
