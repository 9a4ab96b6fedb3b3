"""The trainer. Its public interface is the `akq` command and the deck format, not these modules."""
