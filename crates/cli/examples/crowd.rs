//! Plays every seat of a game in which each group passes a token round, and times each move beside the bare relay.
//!
//! Its arguments are the invitation, the number of players, the host's `USER:PASSWORD`, and the host's URL for the relay.
//! It prints two lists of milliseconds.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use async_nats::{ConnectOptions, jetstream};
use class::{Invitation, Player, Secret, Subjects};
use futures_util::StreamExt;
use serde_json::json;

/// Sixty groups then make a move a second each.
const PACE: Duration = Duration::from_micros(16_667);
const MOVES: usize = 1_200;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), async_nats::Error> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let (invitation, (user, password)) =
        (arguments[0].parse::<Invitation>()?, arguments[2].split_once(':').ok_or("no password")?);
    let client = async_nats::connect(&invitation.relay).await?;
    let mut inbox = client.subscribe(format!("colloquy.seat.{}.*", invitation.game)).await?;
    let mut players = HashMap::new();
    for number in 0..arguments[1].parse()? {
        let player = Player::new(&invitation, &Secret::generate(), &format!("player {number}"));
        client.publish(player.outbox.clone(), player.reminders().concat().into()).await?;
        players.insert(player.inbox.clone(), player);
    }
    // The bare message goes in as the host's would, and comes out as a player's would.
    let as_host = |url| ConnectOptions::with_user_and_password(user.into(), password.into()).connect(url);
    let (bare_subject, context) = (Subjects::of("bare").journal, jetstream::new(as_host(&arguments[3]).await?));
    let listener = as_host(&invitation.relay).await?;
    let mut delivered = listener.subscribe(bare_subject.clone()).await?;

    let (mut ready, mut moved, mut times) = (VecDeque::<String>::new(), None::<Instant>, [Vec::new(), Vec::new()]);
    let (mut clock, mut is_bare) =
        (tokio::time::interval_at((Instant::now() + Duration::from_secs(2)).into(), PACE / 2), false);
    while times[0].len() < MOVES {
        tokio::select! {
            Some(message) = inbox.next() => {
                let player = players.get_mut(message.subject.as_str()).ok_or("no such player")?;
                if player.hear(&message.payload).is_some() && player.turn().is_some() {
                    times[0].extend(moved.take().map(|start| start.elapsed().as_secs_f64() * 1e3));
                    ready.push_back(player.inbox.clone());
                }
            }
            _ = clock.tick(), if moved.is_none() => {
                let start = Instant::now();
                is_bare = !is_bare;
                if is_bare {
                    context.publish(bare_subject.clone(), vec![0; 552].into()).await?.await?;
                    delivered.next().await;
                    times[1].push(start.elapsed().as_secs_f64() * 1e3);
                } else {
                    let player = ready.pop_front().and_then(|it| players.get_mut(&it)).ok_or("nobody has a turn")?;
                    let answer = json!({ "turn": player.turn().ok_or("the turn has gone")?["turn"], "move": 0 });
                    client.publish(player.outbox.clone(), player.answer(answer)?.into()).await?;
                    moved = Some(start);
                }
            }
        }
    }
    println!("{}", json!(times));
    Ok(())
}
