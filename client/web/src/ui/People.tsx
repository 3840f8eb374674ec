// Who is here, and getting each other to a table.
import type { Reply } from "../messages";
import { request } from "../net/tables";
import { gameTitle, openSheet, store, update } from "../store";
import { Button, colourOf, Pager, Poster, pageSize, SeatMark } from "./parts";

type Person = Reply<"people">["rows"][number];

export function PlayerLink({ name, game }: { name: string; game?: string }) {
  return (
    <button type="button" class="ui-link" onClick={() => openSheet({ kind: "player", name, game })}>
      {name}
    </button>
  );
}

function Actions({ name, doing, match, can_invite }: Person) {
  if (name === store.name) return null;
  const invite = (game?: (typeof store.games)[number]["game"]) =>
    request({ type: "invite", name, game });
  if (store.table) {
    return (
      <Button label={`Invite ${name}`} onClick={() => invite()}>
        Invite
      </Button>
    );
  }
  if (doing === "seeking") {
    return (
      <Button look="primary" onClick={() => request({ type: "join", match })}>
        Play
      </Button>
    );
  }
  if (!can_invite) {
    return match ? <Button onClick={() => request({ type: "watch", match })}>Watch</Button> : null;
  }
  return store.games.map(({ game, title }) => (
    <Button
      key={game}
      look="round"
      label={`Invite ${name} to ${title}`}
      onClick={() => invite(game)}
    >
      <Poster game={game} />
    </Button>
  ));
}

/** At a table, only those who can be invited to it. */
export function People({ onlyListed }: { onlyListed?: boolean }) {
  const { people, table } = store;
  if (!people) return null;
  const isWanted = ({ name, can_invite }: Person) =>
    onlyListed ||
    !table ||
    (can_invite && name !== store.name && table.seats.every((s) => s.name !== name));
  return (
    <>
      <ul class="ui-list people">
        {people.rows.filter(isWanted).map((person) => (
          <li key={person.name} class="ui-row">
            <SeatMark seat={colourOf(person.name)}>{[...person.name][0]}</SeatMark>
            <div class="ui-grow">
              <PlayerLink name={person.name} />
              <div class="ui-quiet">
                {person.bot && "bot · "}
                {person.name === store.name ? "you" : person.text}
              </div>
            </div>
            {!onlyListed && <Actions {...person} />}
          </li>
        ))}
      </ul>
      <Pager {...people} go={(offset) => request({ type: "people", offset, count: pageSize })} />
    </>
  );
}

/** The oldest, so that a newer one never slips under a thumb. */
export function Invitation() {
  const [first, ...invitations] = store.invitations;
  if (!first) return null;
  const answer = (type: "join" | "decline") => {
    request({ type, match: first.match });
    if (store.online) update({ invitations });
  };
  return (
    <div class="invitation ui-card ui-wrap" role="alert">
      <Poster game={first.game} />
      <b>
        {first.from} invites you to {gameTitle(first.game)}
      </b>
      <div class="ui-actions ui-grow">
        <Button onClick={() => answer("decline")}>Not now</Button>
        <Button look="primary" onClick={() => answer("join")}>
          Accept
        </Button>
      </div>
    </div>
  );
}
