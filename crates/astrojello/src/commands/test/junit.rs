//! The results as JUnit XML, which CI services show.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::time::Duration;

use anyhow::{Context, Result};

use super::report::{CaseReport, Status};
use super::summary::Summary;
use crate::commands::Output;
use crate::commands::output::printable;

pub struct Junit<'a> {
    output: &'a Output,
    /// The counts come first in the file and are known last, so the cases wait here.
    cases: BufWriter<File>,
}

impl<'a> Junit<'a> {
    pub fn new(output: &'a Output) -> Result<Self> {
        let cases = tempfile::tempfile().context("cannot make a temporary file")?;
        let cases = BufWriter::new(cases);
        Ok(Self { output, cases })
    }

    pub fn add(&mut self, report: &CaseReport) -> io::Result<()> {
        let folder = report.name.rsplit_once('/').map_or(".", |parts| parts.0);
        let [name, folder, account] = [&report.name, folder, &report.account()].map(escaped);
        let seconds = report.seconds;
        write!(
            self.cases,
            r#"    <testcase name="{name}" classname="{folder}" file="{name}" time="{seconds:.3}">"#
        )?;
        if let Some(failure) = &report.failure {
            let message = escaped(&failure.message);
            let tag = match report.status {
                Status::Error => "error",
                _ => "failure",
            };
            write!(
                self.cases,
                r#"<{tag} message="{message}">{account}</{tag}>"#
            )?;
        } else if !account.is_empty() {
            write!(self.cases, "<system-out>{account}</system-out>")?;
        }
        writeln!(self.cases, "</testcase>")
    }

    pub fn finish(self, summary: &Summary, time: Duration) -> Result<()> {
        let counts = format!(
            r#"name="astrojello" tests="{}" failures="{}" errors="{}" time="{:.3}""#,
            summary.cases,
            summary.failed,
            summary.errors,
            time.as_secs_f64()
        );
        let mut cases = self.cases.into_inner()?;
        self.output.write(|file| {
            writeln!(file, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
            writeln!(file, "<testsuites {counts}>\n  <testsuite {counts}>")?;
            cases.rewind()?;
            io::copy(&mut cases, file)?;
            writeln!(file, "  </testsuite>\n</testsuites>")
        })
    }
}

/// XML has no way to write most control characters, nor these two.
fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "?");
    quick_xml::escape::escape(text).into_owned()
}
