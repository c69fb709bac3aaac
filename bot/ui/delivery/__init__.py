"""All that talks to Discord: replies, table messages, hands, pings, pacing and faults."""
