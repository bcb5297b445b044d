//! States with the same future have the same key, whichever way they were reached.

use colloquy_acl::Acl;
use model::Model;
use syntax::FileId;

/// The key after Ann tells Ben each content, in its conversation.
fn key_after(acts: &[(&str, &str)]) -> String {
    let mut acl = Acl::default();
    assert_eq!(acl.read_specification(FileId(0), "speech-act-semantics [tell] C"), []);
    let mut state = acl.start();
    for (content, conversation) in acts {
        let step = acl.resolve(&state, &model::Move::act(["Ann", "Ben", "tell", content, conversation])).unwrap();
        acl.commit(&mut state, &step);
    }
    acl.key(&state)
}

#[test]
fn the_order_of_conversations_does_not_count_but_their_content_does() {
    assert_eq!(key_after(&[("x=1", "1"), ("y=2", "2")]), key_after(&[("y=2", "2"), ("x=1", "1")]));
    assert_ne!(key_after(&[("x=1", "1"), ("y=2", "2")]), key_after(&[("x=1", "2"), ("y=2", "1")]));
}
