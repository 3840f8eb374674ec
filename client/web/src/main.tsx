import "./theme.css";
import "./ui/shell.css";
import { render } from "preact";
import { followEvening } from "./net/evening";
import { connect, listen } from "./net/link";
import { followPlay } from "./net/play";
import { followSignIn } from "./net/signIn";
import { followTables, readLink } from "./net/tables";
import { App } from "./ui/App";

listen(followSignIn);
listen(followTables);
listen(followPlay);
listen(followEvening);
addEventListener("hashchange", readLink);
readLink();
document.getElementById("stuck")?.remove();
render(<App />, document.body);
connect();
