//! A tab's place in a room, as its address gives it: `#room=ID&agent=NAME&agent=NAME`.

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub room: String,
    /// None if it only watches.
    pub agents: Vec<String>,
    /// The draft that the room was opened from, if it was.
    pub draft: Option<String>,
}

impl Place {
    pub fn read(fragment: &str) -> Option<Place> {
        let pairs =
            form_urlencoded::parse(fragment.strip_prefix('#').filter(|rest| rest.starts_with("room="))?.as_bytes());
        let values =
            |key: &'static str| pairs.filter(move |(name, _)| name == key).map(|(_, value)| value.into_owned());
        Some(Place { room: values("room").next()?, agents: values("agent").collect(), draft: values("draft").next() })
    }

    /// The one draft that edits in any of the room's tabs go to.
    pub fn draft_id(&self) -> String {
        self.draft.clone().unwrap_or_else(|| format!("room-{}", self.room))
    }

    pub fn fragment(&self) -> String {
        let mut pairs = form_urlencoded::Serializer::for_suffix(String::from("#"), 1);
        pairs.append_pair("room", &self.room).extend_pairs(self.agents.iter().map(|name| ("agent", name)));
        pairs.extend_pairs(self.draft.iter().map(|id| ("draft", id))).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_survives_the_address() {
        let agents = vec!["zoé & co".into(), "a=b#c+%41".into()];
        let place = Place { room: "r1".into(), agents, draft: Some("d".into()) };
        assert_eq!(Place::read(&place.fragment()), Some(place));
        assert_eq!(Place::read("#example=room"), None);
    }
}
