//! Reads `exercise.md`.

use std::ops::Range;

use api::marking::{Flaw, Solution};
use api::{File, MAX_EXERCISE_BYTES, check_names};
use line_index::{LineIndex, TextSize};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::check::Check;

const MOST_CHECKS: usize = 50;

/// Every text here but a title is HTML, which holds none of the author's own.
#[derive(Debug, Default)]
pub struct Sheet {
    pub title: String,
    pub text: String,
    pub task: String,
    pub hints: Vec<String>,
    pub solution: Option<Solution>,
    pub checks: Vec<Check>,
    /// While there is one, nothing can be marked.
    pub flaws: Vec<Flaw>,
    pub(super) starter: Vec<File>,
}

type Located<'a> = (Event<'a>, Range<usize>);

struct Block {
    /// That of its opening fence.
    line: usize,
    words: Vec<String>,
    text: String,
}

impl Sheet {
    pub fn read(markdown: &str, starter: &[File]) -> Sheet {
        let mut sheet = Sheet { starter: starter.into(), ..Sheet::default() };
        if markdown.len() > MAX_EXERCISE_BYTES {
            sheet.flaw(1, "The exercise has more than 200 KB of text, which is the limit.");
            return sheet;
        }
        // Markdown would not see a heading whose space had been pasted in as a non-breaking one.
        let markdown = &markdown.trim_start_matches('\u{feff}').replace('\u{a0}', " ");
        let lines = LineIndex::new(markdown);
        let line_of = |at: usize| lines.line_col(TextSize::new(at as u32)).line as usize + 1;
        let events: Vec<_> = Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter().collect();
        for section in events.chunk_by(|_, (next, _)| level(next).is_none()) {
            sheet.take_section(section, &line_of);
        }
        if sheet.checks.is_empty() && sheet.flaws.is_empty() {
            sheet.flaw(
                line_of(markdown.trim_end().len()),
                "There is no check. Add a heading such as `## Check: It works`, and a `check` block.",
            );
        }
        sheet
    }

    fn flaw(&mut self, line: usize, message: impl Into<String>) {
        self.flaws.push(Flaw { line, message: message.into() });
    }

    fn take_section(&mut self, section: &[Located], line_of: &dyn Fn(usize) -> usize) {
        let (level, line) = (level(&section[0].0), line_of(section[0].1.start));
        let heading_end =
            level.and_then(|_| section.iter().position(|(it, _)| matches!(it, Event::End(TagEnd::Heading(_)))));
        let (heading, body) = section.split_at(heading_end.map_or(0, |end| end + 1));
        let (heading, blocks) = (words_of(heading), blocks_of(body, line_of));
        let (kind, rest) = heading.split_once(':').unwrap_or((&heading, ""));
        let kind = syntax::as_typed(kind).to_lowercase();
        match (level, kind.trim_end_matches(|c: char| c.is_ascii_digit() || c.is_whitespace())) {
            (Some(HeadingLevel::H2), "check") => return self.take_check(rest.trim(), line, &blocks),
            (Some(HeadingLevel::H2), "task") => self.task += &html(body),
            (Some(HeadingLevel::H2), "hint" | "hints") => self.hints.push(html(body)),
            (Some(HeadingLevel::H2), "solution") => {
                self.solution = Some(Solution { text: html(body), files: self.files_of(&blocks) })
            }
            (Some(HeadingLevel::H1), _) if self.title.is_empty() => {
                self.title = heading.trim().into();
                self.text += &html(body);
            }
            _ => self.text += &html(section),
        }
        for block in blocks.iter().filter(|block| block.is_check()) {
            self.flaw(block.line, "A `check` block needs a heading above it such as `## Check: It works`.");
        }
    }

    fn take_check(&mut self, title: &str, line: usize, blocks: &[Block]) {
        let number = self.checks.len() + 1;
        let own = Vec::from_iter(blocks.iter().filter(|block| block.is_check()));
        let block = match own[..] {
            _ if number > MOST_CHECKS => return self.flaw(line, "An exercise may have 50 checks."),
            [] => return self.flaw(line, "This check has no block marked `check`."),
            [block] => block,
            [_, second, ..] => {
                return self.flaw(second.line, "A check has one `check` block. Give this one a heading of its own.");
            }
        };
        let mut check = Check::new(if title.is_empty() { format!("Check {number}") } else { title.into() });
        check.source.clone_from(&block.text);
        for word in &block.words[1..] {
            if let Err(message) = check.take_word(word, &self.starter) {
                self.flaw(block.line, message);
            }
        }
        for unnamed in blocks.iter().filter(|block| !block.is_check() && block.file_name().is_none()) {
            self.flaw(unnamed.line, "The check would not use this block. Mark it `file=NAME`.");
        }
        check.files.extend(self.files_of(blocks));
        self.flaws.extend(check.flaws(block.line + 1));
        self.checks.push(check);
    }

    fn files_of(&mut self, blocks: &[Block]) -> Vec<File> {
        let mut files = Vec::new();
        for (block, name) in blocks.iter().filter_map(|block| Some((block, block.file_name()?))) {
            match check_names([name]) {
                Ok(()) => files.push(File { name: name.into(), text: block.text.clone() }),
                Err(why) => self.flaw(block.line, why.to_string()),
            }
        }
        files
    }
}

impl Block {
    fn is_check(&self) -> bool {
        self.words.first().is_some_and(|word| word == "check")
    }

    fn file_name(&self) -> Option<&str> {
        self.words.iter().find_map(|word| word.strip_prefix("file="))
    }
}

/// Of a heading that starts a section.
fn level(event: &Event) -> Option<HeadingLevel> {
    match event {
        Event::Start(Tag::Heading { level, .. }) if *level <= HeadingLevel::H2 => Some(*level),
        _ => None,
    }
}

/// With code in backticks, as in the engine's sentences.
fn words_of(events: &[Located]) -> String {
    let piece = |(event, _): &Located| match event {
        Event::Text(text) | Event::InlineHtml(text) => text.to_string(),
        Event::Code(code) => format!("`{code}`"),
        _ => String::new(),
    };
    events.iter().map(piece).collect()
}

fn blocks_of(events: &[Located], line_of: &dyn Fn(usize) -> usize) -> Vec<Block> {
    let block = |events: &[Located]| {
        let (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), range) = &events[0] else { return None };
        let words = syntax::as_typed(info)
            .split(|c: char| c == ',' || c.is_whitespace())
            .filter(|it| !it.is_empty())
            .map(String::from)
            .collect();
        Some(Block { line: line_of(range.start), words, text: words_of(events) })
    };
    events.chunk_by(|_, (next, _)| matches!(next, Event::Text(_))).filter_map(block).collect()
}

/// A link may come from anyone, so its own HTML becomes text, and it can lead only to a page or an address for mail.
fn html(events: &[Located]) -> String {
    let is_safe = |address: &str| match address.split(['/', '?', '#']).next().and_then(|start| start.split_once(':')) {
        Some((scheme, _)) => ["http", "https", "mailto"].iter().any(|known| scheme.eq_ignore_ascii_case(known)),
        None => true,
    };
    let safe = events.iter().filter_map(|(event, _)| match event.clone() {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
        Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
        Event::Start(Tag::Link { link_type, dest_url, title, id }) if !is_safe(&dest_url) => {
            Some(Event::Start(Tag::Link { link_type, dest_url: "".into(), title, id }))
        }
        // The page's own headings stand above these.
        Event::Start(Tag::Heading { level, id, classes, attrs }) => {
            Some(Event::Start(Tag::Heading { level: lower(level), id, classes, attrs }))
        }
        Event::End(TagEnd::Heading(level)) => Some(Event::End(TagEnd::Heading(lower(level)))),
        event => Some(event),
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, safe);
    html
}

fn lower(level: HeadingLevel) -> HeadingLevel {
    if level <= HeadingLevel::H2 { HeadingLevel::H3 } else { HeadingLevel::H4 }
}
