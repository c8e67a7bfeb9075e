//! Listings that all play O-Jello rightly, each with habits of its own.
//!
//! They are ours. [`Habits::perkins`] follows what is known of how Perkins' program behaves, and
//! [`Habits::from_seed`] varies all that the referee says it does not depend on.

/// The listing that behaves as Perkins' program does.
pub fn perkins_listing() -> String {
    Habits::perkins().listing()
}

/// One part of the cursor's loop.
#[derive(Clone, Copy, Debug)]
enum Part {
    /// Draws the box, or rubs it out.
    Box,
    Across,
    Down,
    Delay,
    Trigger,
}

/// How long a message stands.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Stay {
    /// So many turns of an empty loop.
    For(u32),
    UntilNextTurn,
}

/// How a program goes about the game. Places are in BASIC's coordinates.
#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each varies by itself")]
pub struct Habits {
    cursor_loop: [Part; 6],
    delay: u32,
    /// Whether a stick that is pushed along with the trigger still counts.
    steps_before_moving: bool,
    waits_for_release: bool,
    stops_at_edge: bool,
    recentres_after_oops: bool,
    /// Where White's messages begin, and Black's.
    message_x: [i32; 2],
    oops: (i32, Stay),
    pass: (i32, Stay),
    score_x: [i32; 2],
    score_y: i32,
    has_samples: bool,
    white_is_ring: bool,
    is_rounded: bool,
    hole: (u32, u32),
    /// How far the pieces, and the cursor, are above the centre of a square.
    lift: [i32; 2],
    places_before_flipping: bool,
    is_mirrored: bool,
    search_box: Option<(u32, u32)>,
    searches_taken_squares: bool,
    note_time: u32,
}

impl Habits {
    /// Those of Perkins' 1982 listing, with our guesses where it is not known.
    pub fn perkins() -> Self {
        use Part::{Across, Box, Delay, Down, Trigger};
        Self {
            cursor_loop: [Box, Across, Down, Delay, Box, Trigger],
            delay: 100,
            steps_before_moving: false,
            waits_for_release: false,
            stops_at_edge: false,
            recentres_after_oops: true,
            message_x: [-72, 48],
            oops: (0, Stay::For(400)),
            pass: (0, Stay::UntilNextTurn),
            score_x: [-68, 56],
            score_y: 20,
            has_samples: true,
            white_is_ring: true,
            is_rounded: false,
            hole: (3, 2),
            lift: [0, 0],
            places_before_flipping: false,
            is_mirrored: false,
            search_box: Some((9, 8)),
            searches_taken_squares: true,
            note_time: 1,
        }
    }

    /// Every habit drawn by chance.
    pub fn from_seed(seed: u64) -> Self {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut cursor_loop = Self::perkins().cursor_loop;
        random.shuffle(&mut cursor_loop);
        let mut message = |standing_in_4| {
            let y = one_of(random, [0, 0, 0, -4, -12, -22]);
            let stay = Stay::For(random.u32(20..400));
            let stands = random.u32(..4) < standing_in_4;
            (y, if stands { Stay::UntilNextTurn } else { stay })
        };
        let (oops, pass) = (message(1), message(3));
        let has_samples = random.u32(..4) > 0;
        Self {
            cursor_loop,
            delay: random.u32(5..150),
            steps_before_moving: random.bool(),
            waits_for_release: random.bool(),
            stops_at_edge: random.u32(..4) == 0,
            recentres_after_oops: random.bool(),
            message_x: [random.i32(-76..=-63), random.i32(46..=53)],
            oops,
            pass,
            score_x: [random.i32(-74..=-54), random.i32(52..=66)],
            score_y: random.i32(19..=27),
            has_samples,
            white_is_ring: random.bool(),
            is_rounded: random.bool(),
            hole: one_of(random, [(3, 2), (5, 4), (3, 4), (5, 2)]),
            lift: [(); 2].map(|()| one_of(random, [0, 0, -1, 1])),
            places_before_flipping: random.bool(),
            // Without samples, only the opening tells which piece is White.
            is_mirrored: random.u32(..4) == 0 && has_samples,
            search_box: one_of(random, [Some((9, 8)), Some((9, 8)), Some((7, 6)), None]),
            searches_taken_squares: random.bool(),
            note_time: random.u32(0..4),
        }
    }

    /// Whether `PASS` stays on the screen during the other side's turn.
    pub fn leaves_pass_standing(&self) -> bool {
        self.pass.1 == Stay::UntilNextTurn
    }

    /// Whether a piece is shown under each score.
    pub fn has_samples(&self) -> bool {
        self.has_samples
    }

    /// Whether its opening position is the mirror image of the usual one.
    pub fn is_mirrored(&self) -> bool {
        self.is_mirrored
    }

    /// The program, which starts itself.
    ///
    /// P is the player, 1 or 2, and C the centre pixel of their piece. X,Y is a square, F what a
    /// move there captures, and M whether to turn it. S counts passes.
    pub fn listing(&self) -> String {
        [
            self.pieces(),
            self.setting_out(),
            self.persons_turn(),
            self.computers_turn(),
            self.end_of_turn(),
        ]
        .concat()
    }

    fn pieces(&self) -> String {
        let (y, (width, height)) = (lifted(self.lift[0]), self.hole);
        let disc = if self.is_rounded {
            format!("box X,{y},7,4,1;box X,{y},5,6,1")
        } else {
            format!("box X,{y},7,6,1")
        };
        let place = only_if(self.places_before_flipping, "25 if Mif F=0gosub 50\n");
        let (score_x, score_y) = (by_player("Q", self.score_x), self.score_y);
        let message_x = by_player("P", self.message_x);
        format!(
            "4 goto 100
10 F=0;for I=-10to 10step 10;for J=-9to 9step 9;if PX(X+I+3,Y+J)if PX(X+I,Y+J)#Cgosub 20
12 next J;next I;return
20 A=X+I;B=Y+J;if I=Jreturn
22 for R=1to 8;A=A+I;B=B+J;if (ABS(A)>40)+(PX(A+3,B)=0)return
24 if PX(A,B)#Cnext R
{place}26 F=F+R;if Mfor Q=1to R;box X+Imul Q,Y+Jmul Q,{width},{height},3;MU=53;next Q
28 return
50 {disc};if C=0box X,Y,{width},{height},2
52 return
60 for Q=1to 2;CY={score_y};CX={score_x};print #2,@(Q),;next Q;return
70 CX={message_x};return
"
        )
    }

    fn setting_out(&self) -> String {
        let (note_time, centre) = (self.note_time, self.centre_pixel());
        let upper_x = by_player("P", if self.is_mirrored { [5, -5] } else { [-5, 5] });
        let sample_x = by_player("P", self.score_x.map(|x| x + 4));
        let sample = format!("X={sample_x};Y={};gosub 50;", self.score_y - 10);
        let sample = only_if(self.has_samples, &sample);
        let blank = |(y, stay): (i32, Stay)| match stay {
            Stay::UntilNextTurn => format!("gosub 70;CY={y};print \"    \",;"),
            Stay::For(_) => String::new(),
        };
        let blanks = blank(self.oops) + &blank(self.pass);
        format!(
            "100 clear ;NT={note_time};input \"HOW MANY PLAYERS?\"N;clear
110 for A=-4to 4;box Amul 10,0,1,73,1;box 0,Amul 9,81,1,1;next A
120 for P=1to 2;C={centre};@(P)=2;X={upper_x};Y=5;gosub 50;X=-X;Y=-4;gosub 50;{sample}next P
130 gosub 60;P=1;S=0
200 C={centre};{blanks}gosub 70;CY=-40;TV=94;if P>Ngoto 300
"
        )
    }

    fn persons_turn(&self) -> String {
        let parts = self.cursor_loop.map(|part| match part {
            Part::Box => format!("box X,{},7,6,3", lifted(self.lift[1])),
            Part::Across => "U=JX(P)".to_owned(),
            Part::Down => "V=JY(P)".to_owned(),
            Part::Delay => format!("for A=1to {};next A", self.delay),
            Part::Trigger => "T=TR(P)".to_owned(),
        });
        let cursor_loop = parts.join(";");
        let step = if self.stops_at_edge {
            "X=X+Umul 10mul (Xmul U<40);Y=Y+Vmul 9mul (Ymul V<36)"
        } else {
            "X=X+Umul 10;Y=Y+Vmul 9"
        };
        let again = if self.steps_before_moving {
            format!("{step};if T=0goto 220")
        } else {
            format!("if T=0{step};goto 220")
        };
        let release = only_if(self.waits_for_release, "240 if TR(P)goto 240\n");
        let oops = message("OOPS", self.oops);
        let retry = if self.recentres_after_oops { 210 } else { 220 };
        format!(
            "210 X=5;Y=5
220 {cursor_loop}
230 {again}
{release}250 if (ABS(X)>40)+(ABS(Y)>36)goto 400
260 if PX(X+3,Y)=0M=1;gosub 10;if Fgoto 350
270 {oops};goto {retry}
"
        )
    }

    fn computers_turn(&self) -> String {
        let flash = |(width, height)| format!("box X,Y,{width},{height},3;");
        let flash = self.search_box.map_or(String::new(), flash);
        let skip = only_if(!self.searches_taken_squares, ";if Tgoto 330");
        format!(
            "300 H=0;M=0;for Y=32to -31step -9;for X=-35to 35step 10;T=PX(X+3,Y){skip}
310 {flash}MU=rnd (9)+48;F=0;if T=0gosub 10
320 {flash}if F F=rnd (9)+ABS(X)+ABS(Y);if F>H H=F;D=X;E=Y
330 next X;next Y;if H=0goto 400
340 X=D;Y=E;M=1;gosub 10
"
        )
    }

    fn end_of_turn(&self) -> String {
        let place = only_if(!self.places_before_flipping, "gosub 50;");
        let pass = message("PASS", self.pass);
        // Perkins' looks for the other side's PASS on the screen. A standing OOPS could be there.
        let goes_on = match (self.pass, self.oops.1) {
            ((y, Stay::UntilNextTurn), Stay::For(_)) => {
                format!("P=3-P;gosub 70;P=3-P;if PX(CX,{y})=0")
            }
            _ => "S=S+1;if S<2".to_owned(),
        };
        format!(
            "350 {place}S=0;@(P)=@(P)+F+1;@(3-P)=@(3-P)-F;gosub 60;if @(1)+@(2)=64goto 500
360 gosub 70;CY=-40;TV=32;P=3-P;goto 200
400 {pass};{goes_on}goto 360
500 box 0,0,59,17,1;box 0,0,57,15,3;CY=0;CX=-23;print \"GAME OVER\",;A=KP;run
:return ;run
"
        )
    }

    fn centre_pixel(&self) -> &'static str {
        if self.white_is_ring { "P-1" } else { "2-P" }
    }
}

fn one_of<T: Copy, const N: usize>(random: &mut fastrand::Rng, choices: [T; N]) -> T {
    choices[random.u32(..N as u32) as usize]
}

fn only_if(is_wanted: bool, text: &str) -> &str {
    if is_wanted { text } else { "" }
}

fn lifted(by: i32) -> String {
    match by {
        0 => "Y".to_owned(),
        _ => format!("Y{by:+}"),
    }
}

/// An expression that has one value where `variable` is 1, and another where it is 2.
fn by_player(variable: &str, [first, second]: [i32; 2]) -> String {
    format!("{}{:+}mul {variable}", 2 * first - second, second - first)
}

fn message(word: &str, (y, stay): (i32, Stay)) -> String {
    let print = |text| format!("gosub 70;CY={y};print \"{text}\",");
    match stay {
        Stay::For(turns) => format!("{};for A=1to {turns};next A;{}", print(word), print("    ")),
        Stay::UntilNextTurn => print(word),
    }
}
