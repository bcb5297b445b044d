//! One moment of the stage, as SVG.

use api::MoveKind;
use api::stage::{Gauge, GaugeKind, Icon, Player, Stage, Standing, Tie};
use api::view::{Mood, Step};

use super::curve::Curve;
use super::layout::{DISC, LINE, Layout, MOST_NAMED_TIES, Point, TIE_LEVEL, WIDTH};
use crate::text::{letters, wrap_at};

const LETTERS_ACROSS: usize = 88;
const MOST_LINES: usize = 4;
const MOST_HEADLINES: usize = 5;
const ENVELOPE: &str = "m-8-6h16v12h-16v-12l8 7 8-7";

pub(super) struct Frame {
    pub(super) stage: Stage,
    pub(super) caption: Option<String>,
    pub(super) position: String,
}

/// Words, with the name of their colour.
type Note = (String, &'static str);

impl Frame {
    pub(super) fn draw(&self, layout: &Layout) -> String {
        let line = |(number, (words, colour)): (i32, Note)| {
            text((WIDTH / 2, layout.foot + 12 + number * LINE), 16, colour, &words)
        };
        let position = text((WIDTH / 2, layout.height - 14), 13, "faint", &self.position);
        self.draw_stage(layout) + &String::from_iter((0..).zip(self.words()).map(line)) + &position
    }

    pub(super) fn draw_stage(&self, layout: &Layout) -> String {
        let headlines = self.headlines();
        let width = WIDTH / headlines.len().max(1) as i32;
        let headline = |(at, gauge): (i32, &Gauge)| draw_gauge(gauge, width * at + width / 2, width);
        let players =
            self.stage.cast.iter().zip(&layout.seats).map(|(player, seat)| self.draw_player(player, *seat, layout));
        let speech = self.stage.step.as_ref().and_then(|step| self.draw_speech(step, layout));
        (0..).zip(&headlines).map(headline).chain([self.draw_lines(layout)]).chain(players).chain(speech).collect()
    }

    /// The clock, and the gauges and timers that are no agent's.
    pub(super) fn headlines(&self) -> Vec<Gauge> {
        let number = |label: &str, value| Gauge {
            agent: None,
            kind: GaugeKind::Number,
            label: label.into(),
            value,
            heights: Vec::new(),
        };
        let timers = self
            .stage
            .timers
            .iter()
            .filter(|it| it.agent.is_none())
            .map(|it| number(&it.label, format!("{} left", it.ticks_left)));
        let own = self.stage.gauges.iter().filter(|it| it.agent.is_none()).cloned();
        own.chain(self.stage.clock.map(|time| number("Time", time.to_string())))
            .chain(timers)
            .take(MOST_HEADLINES)
            .collect()
    }

    /// What stands under an agent's name.
    pub(super) fn notes(&self, Player { figure, .. }: &Player) -> Vec<Note> {
        let gauges = self.stage.gauges.iter().filter(|it| it.agent == Some(figure.agent));
        let timers = self.stage.timers.iter().filter(|it| it.agent == Some(figure.agent));
        let badges = figure.badges.iter().map(|badge| {
            let colour = match badge.mood {
                Mood::May => "good",
                Mood::Must => "caution",
                Mood::Idle => "faint",
                Mood::Trouble => "bad",
            };
            (badge.text.clone(), colour)
        });
        let timers = timers.map(|it| (format!("{}: {} left", it.label, it.ticks_left), "caution"));
        gauges.map(|it| (format!("{} {}", it.label, it.value), "ink")).chain(timers).chain(badges).collect()
    }

    /// The same, with each that is wider than this on two lines.
    pub(super) fn wrapped_notes(&self, player: &Player, width: i32) -> Vec<Note> {
        let mut lines = Vec::new();
        for (words, colour) in self.notes(player) {
            let parts = wrap_at(&words, (width / 7).max(2) as usize);
            lines.push((parts.first().cloned().unwrap_or_default(), colour));
            lines.extend((parts.len() > 1).then(|| (parts[1..].join(" "), colour)));
        }
        lines
    }

    /// The lines under the stage: the author's caption or else the step, and what is wrong with that.
    pub(super) fn words(&self) -> Vec<Note> {
        let step = self.stage.step.as_ref();
        let told = self.caption.clone().or(step.map(|it| it.sentence.clone())).map(|it| (it, "ink"));
        let fault = step.and_then(|it| it.violation.clone().or(it.refusal.clone())).map(|it| (it, "bad"));
        let lines = |(words, colour): Note| {
            wrap_at(&words.replace('`', ""), LETTERS_ACROSS).into_iter().take(MOST_LINES).map(move |it| (it, colour))
        };
        told.into_iter().chain(fault).flat_map(lines).collect()
    }

    fn seat(&self, agent: usize, layout: &Layout) -> Option<Point> {
        layout.seats.get(self.stage.cast.iter().position(|it| it.figure.agent == agent)?).copied()
    }

    fn draw_player(&self, player: &Player, (x, y): Point, layout: &Layout) -> String {
        let (colour, is_active) = (
            tone(player.figure.agent),
            self.stage.step.as_ref().is_some_and(|it| it.agent == Some(player.figure.agent)),
        );
        let ink = if is_active { "paper" } else { colour };
        let initial = || String::from_iter(player.name.chars().find(|it| it.is_alphanumeric())).to_uppercase();
        let face = match &player.icon {
            Some(Icon::Path(path)) => format!(
                r#"<path class="line" d="{path}" stroke-width="1.4" transform="translate({} {}) scale(1.5)" {}/>"#,
                x - 15,
                y - 15,
                coloured(ink)
            ),
            Some(Icon::Text(words)) => text((x, y + 7), 20, ink, words),
            None => text((x, y + 7), 20, ink, &initial()),
        };
        let class = if is_active { "" } else { r#" class="box""# };
        let disc = format!(r#"<circle{class} cx="{x}" cy="{y}" r="{DISC}" stroke-width="2" {}/>"#, coloured(colour));
        let (width, lines) = layout.room;
        let note = |(line, (words, colour)): (i32, Note)| {
            text((x, y + 60 + line * (LINE - 2)), 14, colour, &cut(&words, width / 7))
        };
        let name =
            format!(r#"<g font-weight="bold">{}</g>"#, text((x, y + 41), 16, colour, &cut(&player.name, width / 9)));
        let notes = Some(self.wrapped_notes(player, width)).filter(|it| it.len() <= lines);
        let notes = notes.unwrap_or_else(|| self.notes(player));
        disc + &face + &name + &String::from_iter((0..).zip(notes).take(lines).map(note))
    }

    /// The lines, and apart from them their labels. Under a row each hangs at a level of its own, clear of what is said.
    fn draw_ties(&self, layout: &Layout) -> (String, String) {
        let (mut lines, mut labels) = (String::new(), String::new());
        for (at, tie) in self.stage.ties.iter().enumerate() {
            let (Some(from), Some(to)) = (self.seat(tie.debtor, layout), self.seat(tie.creditor, layout)) else {
                continue;
            };
            let (colour, dashes) = match tie.standing {
                Standing::Promised => ("faint", "2 6"),
                Standing::Owed => ("caution", "none"),
                Standing::Met => ("good", "2 6"),
                Standing::Broken => ("bad", "12 9"),
            };
            let attributes = format!(r#"class="line" stroke-dasharray="{dashes}""#);
            let (x, y) = if layout.is_row {
                let level = at.min(MOST_NAMED_TIES - 1) as i32;
                let (top, floor) = (layout.notes_end - 8, layout.notes_end + 10 + level * TIE_LEVEL);
                let inset = (to.0 - from.0).signum() * (30 - 12 * level);
                let (start, end) = (from.0 + inset, to.0 - inset);
                let line =
                    format!(r#"<path {attributes} stroke-width="2" d="M{start} {top}V{floor}H{end}V{}"/>"#, top + 8);
                lines += &format!(r#"<g {}>{line}<path d="M{end} {top}l5 11h-10z"/></g>"#, coloured(colour));
                ((start + end) / 2, floor)
            } else {
                let is_pair = |other: &&Tie| (other.debtor, other.creditor) == (tie.debtor, tie.creditor);
                let rank = self.stage.ties[..at].iter().filter(is_pair).count() as i32;
                let curve = Curve::new(from, to, 8 - 32 * rank, false);
                lines += &curve.draw(colour, &attributes);
                curve.at(50)
            };
            if self.stage.ties.len() <= MOST_NAMED_TIES {
                labels += &format!(r#"<g class="halo">{}</g>"#, text((x, y + 4), 12, colour, &tie.label));
            }
        }
        (lines, labels)
    }

    fn draw_lines(&self, layout: &Layout) -> String {
        let curve = |from, to| Some(Curve::new(self.seat(from, layout)?, self.seat(to, layout)?, 34, layout.is_row));
        let (ties, labels) = self.draw_ties(layout);
        let step = self.stage.step.as_ref();
        let letters = self.stage.letters.iter().filter_map(|letter| {
            let (curve, colour) =
                (curve(letter.from, letter.to)?, if letter.is_lost { "bad" } else { tone(letter.from) });
            let is_new = step.is_some_and(|it| it.position == letter.sent_at);
            let trail =
                if is_new { String::new() } else { curve.draw(colour, r#"class="line" stroke-dasharray="2 6""#) };
            let (x, y) = curve.at(if letter.ticks_left > 0 || letter.is_lost { 45 } else { 72 });
            let envelope = format!(r#"<path class="box" d="M{x} {y}{ENVELOPE}" {}/>"#, coloured(colour));
            Some(trail + &if letter.is_lost { sign_at((x, y), colour, "✕") } else { envelope })
        });
        let arrows = step.into_iter().filter(|it| it.kind != MoveKind::Fault).flat_map(|step| {
            step.peers.iter().filter_map(move |peer| {
                let (from, to) =
                    if step.kind == MoveKind::Receive { (*peer, step.agent?) } else { (step.agent?, *peer) };
                Some(curve(from, to)?.draw(
                    if step.violation.is_some() { "bad" } else { tone(from) },
                    r#"class="line new" pathLength="1""#,
                ))
            })
        });
        // The labels come last, so that no line crosses them.
        ties + &String::from_iter(arrows.chain(letters)) + &labels
    }

    fn draw_speech(&self, step: &Step, layout: &Layout) -> Option<String> {
        let speaker = if step.kind == MoveKind::Receive {
            *step.peers.first()?
        } else {
            step.agent.filter(|_| !step.peers.is_empty())?
        };
        let words = cut(&step.subject, LETTERS_ACROSS as i32);
        let (width, colour) =
            (letters(&words) as i32 * 8 + 28, if step.violation.is_some() { "bad" } else { tone(speaker) });
        let (x, y) = (self.seat(speaker, layout)?.0.min(WIDTH - 8 - width / 2).max(width / 2 + 8), layout.sky);
        let bubble = format!(
            r#"<rect class="box" x="{}" y="{}" width="{width}" height="30" rx="15" {}/>"#,
            x - width / 2,
            y - 15,
            coloured(colour)
        );
        Some(bubble + &text((x, y + 5), 16, "ink", &words))
    }
}

fn draw_gauge(Gauge { kind, label, value, heights, .. }: &Gauge, x: i32, width: i32) -> String {
    let (left, label) = (x - 45, text((x, 22), 13, "faint", &cut(label, width / 7)));
    let graphic = match kind {
        GaugeKind::Bar => {
            let filled = heights.first().copied().flatten().map_or(0, |it| i32::from(it) * 90 / 1_000);
            format!(
                r#"<path d="M{left} 55h90v6h-90z" opacity=".15"/><path d="M{left} 55h{filled}v6H{left}z" {}/>"#,
                coloured("t0")
            )
        }
        GaugeKind::Plot => {
            let gaps = heights.len().max(2) as i32 - 1;
            let points = (0..).zip(heights).filter_map(|(at, it)| {
                Some(format!("{},{} ", left + 90 * at / gaps, 69 - i32::from((*it)?) * 15 / 1_000))
            });
            format!(
                r#"<polyline class="line" stroke-width="2" points="{}" {}/>"#,
                String::from_iter(points),
                coloured("t0")
            )
        }
        GaugeKind::Number | GaugeKind::Badge => String::new(),
    };
    format!(r#"{label}<g font-weight="bold">{}</g>{graphic}"#, text((x, 47), 22, "ink", &cut(value, width / 13)))
}

fn sign_at((x, y): Point, colour: &str, sign: &str) -> String {
    let disc = format!(r#"<circle class="box" cx="{x}" cy="{y}" r="10" {}/>"#, coloured(colour));
    disc + &text((x, y + 5), 14, colour, sign)
}

fn tone(agent: usize) -> &'static str {
    ["t0", "t1", "t2", "t3", "t4", "t5"][agent % 6]
}

pub(super) fn coloured(colour: &str) -> String {
    format!(r#"style="color:var(--{colour})""#)
}

fn cut(words: &str, columns: i32) -> String {
    let lines = wrap_at(words, columns.max(2) as usize);
    if lines.len() > 1 { format!("{}…", lines[0].trim_end()) } else { lines.concat() }
}

fn text((x, y): Point, size: i32, colour: &str, words: &str) -> String {
    let words = String::from_iter(crate::text::legible(words));
    format!(
        r#"<text x="{x}" y="{y}" font-size="{size}" {}>{}</text>"#,
        coloured(colour),
        html_escape::encode_text(&words)
    )
}
