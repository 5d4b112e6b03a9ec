"""The Trainer contract, the settings, the sampler, and one file a back end."""
