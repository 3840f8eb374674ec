// The page that the arena writes for a competition. It has no server and stores nothing.
import "../theme.css";
import "../ui/shell.css";
import "./competition.css";
import { render } from "preact";
import { readCompetition } from "./data";
import { Page } from "./Page";

const competition = await readCompetition();
document.getElementById("plain")?.remove();
const root = document.createElement("div");
document.body.prepend(root);
render(<Page {...{ competition }} />, root);
