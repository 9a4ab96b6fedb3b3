"""The mathematics: betting, deals, CFR, best response and re-solving. Not a public interface."""
