import { test } from "./support/playground";
import { playOn, Room } from "./support/room";

test("the auction runs in a tab for each agent", async ({ playground }) => {
  await playground.open("lcc-auction");
  const room = await Room.open(playground, 3);
  await playOn(playground);
  await room.expectSold();
  await room.expectInEach(".room", "All 4 copies of the trace agree at step 35");
});
