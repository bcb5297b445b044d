//! The options of an embed, which its address holds in the query. `docs/embeds.md` lists them.

use api::{Moment, ViewName};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Source,
    Stage,
    View,
    Moves,
}

pub const PANES: [(Pane, &str); 4] =
    [(Pane::Source, "source"), (Pane::Stage, "stage"), (Pane::View, "view"), (Pane::Moves, "moves")];
pub const VIEWS: [(ViewName, &str); 4] = [
    (ViewName::Social, "social"),
    (ViewName::Sequence, "sequence"),
    (ViewName::Agents, "agents"),
    (ViewName::Scenes, "scenes"),
];
pub const THEMES: [&str; 2] = ["light", "dark"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Embed {
    /// Never all of them.
    hidden: Vec<Pane>,
    /// It takes the place of the link's view.
    pub view: Option<ViewName>,
    pub is_read_only: bool,
    pub autoplays: bool,
    /// It takes the place of the reader's theme.
    pub theme: Option<&'static str>,
}

impl Embed {
    /// None if the query does not ask for an embed. What this release does not know is passed over.
    pub fn from_query(query: &str) -> Option<Embed> {
        let pairs: Vec<_> = form_urlencoded::parse(query.trim_start_matches('?').as_bytes()).collect();
        let value = |name: &str| pairs.iter().find(|(key, _)| key == name).map(|(_, value)| &**value);
        let is_on = |name| value(name).is_some_and(|value| !matches!(value, "0" | "false"));
        let mut embed = Embed {
            hidden: Vec::new(),
            view: VIEWS.iter().find(|(_, name)| value("view") == Some(name)).map(|(view, _)| *view),
            is_read_only: is_on("readonly"),
            autoplays: is_on("autoplay"),
            theme: THEMES.into_iter().find(|theme| value("theme") == Some(theme)),
        };
        let shown: Vec<_> = value("panes").unwrap_or_default().split([',', ' ', '+']).collect();
        if PANES.iter().any(|(_, name)| shown.contains(name)) {
            embed.hidden = PANES.iter().filter(|(_, name)| !shown.contains(name)).map(|(pane, _)| *pane).collect();
        }
        is_on("embed").then_some(embed)
    }

    pub fn to_query(&self) -> String {
        let shown: Vec<_> = PANES.iter().filter(|(pane, _)| self.shows(*pane)).map(|(_, name)| *name).collect();
        let parts = [
            Some("?embed".into()),
            (!self.hidden.is_empty()).then(|| format!("panes={}", shown.join(","))),
            VIEWS.iter().find(|(view, _)| Some(*view) == self.view).map(|(_, name)| format!("view={name}")),
            self.is_read_only.then(|| "readonly".into()),
            self.autoplays.then(|| "autoplay".into()),
            self.theme.map(|theme| format!("theme={theme}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("&")
    }

    pub fn without_theme(&self) -> Embed {
        Embed { theme: None, ..self.clone() }
    }

    pub fn shows(&self, pane: Pane) -> bool {
        !self.hidden.contains(&pane)
    }

    pub fn shows_only(&self, pane: Pane) -> bool {
        self.shows(pane) && self.hidden.len() + 1 == PANES.len()
    }

    pub fn toggle(&mut self, pane: Pane) {
        if !self.shows(pane) {
            self.hidden.retain(|hidden| *hidden != pane);
        } else if !self.shows_only(pane) {
            self.hidden.push(pane);
        }
    }

    /// An embed plays only if it was told to, whatever its link says.
    pub fn direct(&self, moment: &mut Moment) {
        (moment.view, moment.plays) = (self.view.unwrap_or(moment.view), self.autoplays);
    }

    /// The HTML that shows `link` in another page.
    pub fn snippet(&self, site: &str, link: &str, title: &str, is_exercise: bool) -> String {
        let heights = [(Pane::Source, 260), (Pane::Stage, 240), (Pane::View, 270), (Pane::Moves, 80)];
        let height = if is_exercise { 440 } else { 84 }
            + heights.iter().filter(|(pane, _)| self.shows(*pane)).map(|(_, height)| height).sum::<u32>();
        let address = format!("{site}{}{link}", self.to_query());
        let [address, title] = [&*address, title].map(html_escape::encode_double_quoted_attribute);
        format!(
            r#"<iframe src="{address}" title="{title}" loading="lazy" style="width: 100%; height: {height}px; border: 0"></iframe>"#
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_read_as_they_are_written() {
        for query in ["?embed", "?embed&panes=stage,moves&view=agents&readonly&autoplay&theme=dark"] {
            assert_eq!(Embed::from_query(query).unwrap().to_query(), query);
        }
    }

    #[test]
    fn what_is_unknown_or_off_is_left_at_its_default() {
        assert_eq!(
            Embed::from_query("?embed=1&panes=map&view=x&readonly=false&theme=pink&a=b"),
            Some(Embed::default())
        );
        assert_eq!(Embed::from_query("?utm_source=embed"), None);
    }
}
