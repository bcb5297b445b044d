//! Why a property's goal about an institution can never hold.

use layer::{Doubt, Linting, Vocabulary, WrittenMessage, unmatched};
use logic::Term;
use syntax::Diagnostic;

use super::InstitutionLayer;
use crate::Institution;

impl Vocabulary for InstitutionLayer {
    fn goals(&self) -> &'static [(&'static str, usize)] {
        Institution::GOALS
    }

    fn agent_arguments(&self, goal: &str) -> &'static [usize] {
        match goal {
            "said" => &[0, 2],
            "now" | "get" | "count" | "instance" => &[],
            _ => &[0],
        }
    }

    fn agents(&self) -> Vec<String> {
        self.institution().scripted_agents().filter_map(Term::agent_name).collect()
    }

    fn lint(&self, linting: &Linting) -> Vec<Diagnostic> {
        let guests = self.rules.guests.iter().flat_map(|guests| guests.lint(self.institution(), linting));
        self.institution().lint().into_iter().chain(guests).collect()
    }

    fn written_messages(&self) -> Vec<WrittenMessage<'_>> {
        let Institution { charter, script, .. } = self.institution();
        let moves =
            charter.scenes.iter().flat_map(|it| &it.moves).filter_map(|it| Some((it.scheme()?, &it.tail, it.span)));
        let schemes = moves.chain(charter.norms.iter().map(|norm| (&norm.trigger, &norm.tail, norm.span)));
        let scripted = script.iter().filter_map(|(it, span)| Some(WrittenMessage::new(it.speech()?.1, &[], *span)));
        schemes
            .map(|(scheme, tail, span)| WrittenMessage::new(&scheme.message, &tail.guard, span))
            .chain(scripted)
            .collect()
    }

    fn doubt(&self, goal: &Term) -> Option<Doubt> {
        match goal.parts()? {
            ("get", [key, _]) => unmatched(key, self.institution().keys().cloned(), "no property has the key"),
            ("count", [role, _]) | ("plays", [_, role]) => {
                unmatched(role, self.institution().role_names().map(Term::atom), "there is no role").map(Doubt::last)
            }
            ("instance", [scene, _]) => self.unknown_scene(scene),
            ("said", [_, message, ..]) => unheard(self.institution(), message),
            ("owes", [_, scene, message]) => self.unknown_scene(scene).or_else(|| unheard(self.institution(), message)),
            _ => None,
        }
    }
}

impl InstitutionLayer {
    fn unknown_scene(&self, scene: &Term) -> Option<Doubt> {
        unmatched(scene, self.institution().scene_names().map(Term::atom), "there is no scene")
    }
}

pub(super) fn unheard(institution: &Institution, message: &Term) -> Option<Doubt> {
    unmatched(message, institution.messages().cloned(), "no scene's move could match")
}
