//! Small listings with the screens that they must give, in `conformance/*.txt`.
//!
//! A case is `== the rule`, a listing, `-- screen` and the screen. The listing is loaded from tape
//! and run on a clear screen. If a `-- type` part comes before the screen, that is typed instead of
//! `RUN`; there `{1}` is HALT and `{3}` is GO+10, and a last `\` stands for no GO. A screen that
//! shows no cursor, `█`, is followed by the prompt.

use crate::rig::Rig;

/// The screen that a case gave, and the one that it should give.
fn run_case(body: &str) -> (String, String) {
    let (steps, expected) = body.split_once("-- screen\n").expect("a case has a screen");
    let rig = match steps.split_once("-- type\n") {
        Some((listing, keys)) => {
            let mut rig = Rig::with_program(listing);
            rig.enter(keys.strip_suffix("\\\n").unwrap_or(keys));
            rig
        }
        None => Rig::after(steps),
    };
    assert_eq!(rig.console.trespass(), None);
    let expected = match expected.trim_end() {
        "" => ">█".to_owned(),
        screen if screen.contains('█') => screen.to_owned(),
        screen => format!("{screen}\n>█"),
    };
    (rig.screen(), expected)
}

fn run_file(text: &str) {
    let text = format!("\n{}", text.replace("\r\n", "\n"));
    let cases: Vec<_> = text.split("\n== ").skip(1).collect();
    assert!(!cases.is_empty());
    let failure = |case: &str| {
        let (rule, body) = case.split_once('\n').expect("a case has a body");
        let (found, expected) = run_case(body);
        (found != expected).then(|| format!("== {rule}\n{found}\n-- should be\n{expected}\n"))
    };
    let failures: Vec<_> = cases.into_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

macro_rules! topics {
    ($($topic:ident),*) => {$(
        #[test]
        fn $topic() {
            run_file(include_str!(concat!("conformance/", stringify!($topic), ".txt")));
        }
    )*};
}

topics!(
    editing,
    expressions,
    variables,
    flow,
    printing,
    screen,
    machine_code,
    decimal,
    errors
);
