//! The table, as a document that needs only LaTeX's required packages.

use api::view::{Change, Entry};

use super::grid::Grid;
use super::text::legible;

/// pdfLaTeX stops at a character that it does not know, so `\unicodechar` prints the code of such a one.
const PREAMBLE: &str = r"\documentclass{article}
\usepackage[a4paper,landscape,margin=15mm]{geometry}
\usepackage{array,iftex,longtable}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
  \newcommand\unicodechar[2]{\ifcsname u8:\detokenize{#2}\endcsname#2\else[U+#1]\fi}
\else
  \newcommand\unicodechar[2]{\iffontchar\font`#2 #2\else[U+#1]\fi}
\fi
\newcolumntype{T}[1]{>{\raggedright\arraybackslash\ttfamily\footnotesize}p{\dimexpr#1\linewidth-2\tabcolsep}}
\newcommand\marked[1]{\leavevmode\hangindent1.3em\makebox[1.3em][l]{$#1$}}
\renewcommand\arraystretch{1.3}
\begin{document}
";
const LEGEND: &str = r"\noindent\small $+$ added, $\Delta$ changed, $-$ removed. B believes, D desires, I intends, K knows.
";
/// How long a word may grow before it is given a place to break.
const LONGEST_WORD: usize = 18;

pub(super) fn write(grid: &Grid) -> String {
    let is_used = |column: &usize| grid.rows.is_empty() || grid.rows.iter().any(|row| !row[*column].is_empty());
    let columns: Vec<_> = (0..grid.columns.len()).filter(is_used).collect();
    let total: usize = columns.iter().map(|column| grid.columns[*column].1 + 1).sum();
    let across =
        |cell: &dyn Fn(usize) -> String, between| Vec::from_iter(columns.iter().copied().map(cell)).join(between);
    let layout = across(&|column| format!("T{{0.{:03}}}", (grid.columns[column].1 + 1) * 999 / total), "");
    let headings = across(&|column| format!(r"\normalfont\bfseries {}", grid.columns[column].0), " & ");
    let row = |row: &Vec<Vec<Entry>>| format!("{} \\\\ \\hline\n", across(&|column| cell(&row[column]), "\n  & "));
    let is_marked = grid.rows.iter().flatten().flatten().any(|entry| entry.change != Change::Kept);
    let legend = if is_marked { LEGEND } else { "" };
    let rows: String = grid.rows.iter().map(row).collect();
    format!(
        "{PREAMBLE}\\begin{{longtable}}{{{layout}}}\n\\hline\n{headings} \\\\ \\hline\n\\endhead\n{rows}\\end{{longtable}}\n{legend}\\end{{document}}\n"
    )
}

fn cell(entries: &[Entry]) -> String {
    let line = |Entry { text, change, .. }: &Entry| {
        let sign = match change {
            Change::Added => r"\marked{+}",
            Change::Changed => r"\marked{\Delta}",
            Change::Removed => r"\marked{-}",
            Change::Kept => "",
        };
        format!("{sign}{}", escape(text))
    };
    entries.iter().map(line).collect::<Vec<_>>().join("\\par\n    ")
}

fn escape(text: &str) -> String {
    // TeX reads a line at a time, into a buffer of a fixed size.
    const LONGEST_LINE: usize = 400;
    let (mut escaped, mut word_length, mut line_start) = (String::new(), 0, 0);
    for character in legible(text) {
        match character {
            '\\' => escaped += r"\textbackslash{}",
            '^' => escaped += r"\textasciicircum{}",
            '~' => escaped += r"\textasciitilde{}",
            '\'' => escaped += r"\textquotesingle{}",
            '`' => escaped += r"\textasciigrave{}",
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', character]),
            // Two of these in a row would be a ligature.
            '-' | '<' | '>' => escaped.extend([character, '{', '}']),
            _ if character.is_ascii() => escaped.push(character),
            _ => escaped += &format!(r"\unicodechar{{{:04X}}}{{{character}}}", u32::from(character)),
        }
        word_length = match character {
            ' ' => 0,
            // It may be printed as its code.
            '\u{180}'.. => word_length + "[U+10FFFF]".len(),
            _ => word_length + 1,
        };
        if matches!(character, ',' | '(' | '=') || word_length >= LONGEST_WORD {
            (escaped, word_length) = (escaped + r"\allowbreak{}", 0);
        }
        if escaped.len() - line_start > LONGEST_LINE {
            escaped += "%\n{}";
            line_start = escaped.len();
        }
    }
    escaped
}
