"""What to type for each remedy that the engine can suggest."""

from farkle.messages import Remedy, Wording

COMMAND_LINE: Wording = {
    Remedy.GIVE_OWN_SCORE: "Add --me.",
    Remedy.GIVE_SCORES: "Add --me and --vs.",
    Remedy.GIVE_ONE_OPPONENT: "Give one --vs.",
    Remedy.GIVE_EVERY_OPPONENT: "Each opponent takes a --vs.",
    Remedy.GIVE_SEAT: "--seat gives your place in the order of play.",
    Remedy.GIVE_ROUND: "Say which with --round.",
    Remedy.GIVE_ROUND_AND_SCORE: "For that, add --round and --me.",
    Remedy.GIVE_OFFER: "For example: --offer 550 --left 2.",
    Remedy.GIVE_TURN_TOTAL: "--turn gives the points already set aside.",
    Remedy.GIVE_STREAK: "--streak gives your farkles in a row.",
    Remedy.GIVE_UNOPENED: "If not, add --unopened.",
    Remedy.GIVE_SET_ASIDE: "If one is, add it, as in --aside 222.",
    Remedy.GIVE_SET_TO_CLEAR: "If there is, add its face: --clear 4.",
    Remedy.GIVE_DICE_LEFT_ALONE: "Give --left only without a roll.",
    Remedy.GIVE_NUMBER_OF_DICE: (
        "--left gives the dice about to be thrown, and --set dice=N the size of a hand."
    ),
    Remedy.CHOOSE_PRESET: "Use --rules NAME.",
    Remedy.CHOOSE_PORT: "Otherwise choose another --port.",
    Remedy.TURN_ON_PIGGYBACK: "Add --set piggyback=true.",
    Remedy.TURN_OFF_STREAK: "For an exact table, add --set streak=0.",
    Remedy.LIST_DICE: "`farkle dice` lists them.",
    Remedy.LIST_BADGES: "`farkle dice --badges` lists them.",
    Remedy.LIST_TABLES: "`farkle dice --tables` lists them.",
    Remedy.LIST_EVERY_CASE: "--json gives them all.",
    Remedy.SHOW_OR_START_RULES: (
        "See one with `farkle rules show NAME`, and start your own with `farkle rules new`."
    ),
    Remedy.FIND_LOADOUT: "`farkle loadout` finds the best of a larger collection.",
    Remedy.SEARCH_EVERY_SET: "--exhaustive scores every set.",
    Remedy.SIMULATE: "Use `farkle simulate` instead.",
    Remedy.SIMULATE_DICE: "Compare two sets with `farkle simulate --dice ... --vs-dice ...`.",
    Remedy.REPEAT_SEED: "--seed with that number repeats it.",
    Remedy.SOLVE_THREE: (
        "To make them exact, run once, with the same rules: farkle solve --players 3"
    ),
    Remedy.ALLOW_MORE_TIME: "To wait for it, set FARKLE_MAX_MINUTES=inf in the environment.",
    Remedy.CLEAR_CACHE: "Delete them with: farkle cache clear",
}
