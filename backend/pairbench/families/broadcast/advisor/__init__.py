"""Which broadcast scheme fits an application, and from what size it beats the baseline."""
