"""Short ways to play Bingo through any client."""

WORDS = [f"word {number}" for number in range(30)]


class Bingo:
    def __init__(self, api, words=WORDS, **options):
        self.api = api
        self.created = api.post("/api/games", name="Stand-up", words=words, **options).ok(201)
        self.url = f"/api/games/{self.created['gameID']}"

    def get(self):
        return self.api.get(self.url).ok()

    def edit(self, **changes):
        return self.api.put(self.url, **changes)

    def join(self, player):
        return Card(player, player.put(f"{self.url}/players").ok())

    def bingos(self):
        return self.api.get(f"{self.url}/bingos").ok()


class Card:
    def __init__(self, api, dealt):
        self.api, self.dealt, self.id = api, dealt, dealt["cardID"]
        self.url = f"/api/card/{self.id}"
        self.words = [cell["word"] for cell in dealt["words"]]

    def mark(self, *cells):
        return [self.api.put(f"{self.url}/{cell}/mark").ok() for cell in cells][-1]

    def unmark(self, cell):
        return self.api.delete(f"{self.url}/{cell}/mark").ok()

    def get(self):
        return self.api.get(self.url)


def page_of(player, game):
    return f"{player.base}/play/bingo?game={game.created['gameID']}"
