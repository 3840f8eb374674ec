import { Chutes, Poster as ChutesPoster } from "./chutes";
import { TankWar, Poster as TankWarPoster } from "./tankwar";
import { Zapper, Poster as ZapperPoster } from "./zapper";

export const games = {
  tankwar: { Board: TankWar, Poster: TankWarPoster },
  chutes: { Board: Chutes, Poster: ChutesPoster },
  zapper: { Board: Zapper, Poster: ZapperPoster },
};

export type GameName = keyof typeof games;

export const isKnown = (game: string): game is GameName => Object.hasOwn(games, game);
