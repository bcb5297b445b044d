//! Pictures of LCC's roles, made from the source alone.

use api::editor::{Diagrams, EditorError};

use super::Assistant;

const MOST_ROLES_LISTED: usize = 100;

impl Assistant {
    /// With why there is no diagram, if there is none. The roles are listed even then.
    pub fn diagrams(&self, role: Option<&str>) -> (Diagrams, Option<EditorError>) {
        const MOST_ARROWS: usize = 300;
        let lcc = self.roles();
        let roles = Vec::from_iter(lcc.defined_roles().into_iter().take(MOST_ROLES_LISTED).map(String::from));
        let role = role.filter(|role| roles.iter().any(|name| name == role));
        let diagram = match role.map_or_else(|| lcc.talk_diagram(MOST_ARROWS), |role| lcc.role_diagram(role)) {
            _ if roles.is_empty() => Err(EditorError::NoRole),
            diagram if diagram.arrows.len().max(diagram.shapes.len()) > MOST_ARROWS => {
                Err(EditorError::LargeDiagram { most: MOST_ARROWS })
            }
            diagram => Ok(diagram),
        };
        let error = diagram.as_ref().err().cloned();
        (Diagrams { role: role.map(String::from), roles, diagram: diagram.ok() }, error)
    }
}
