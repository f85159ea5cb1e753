/** An invented model, small enough to count by hand. */
export const SMALL_CONFIG = {
  _name_or_path: 'acme/tiny-1',
  model_type: 'llama',
  num_hidden_layers: 10,
  hidden_size: 1000,
  intermediate_size: 4000,
  num_attention_heads: 10,
  num_key_value_heads: 2,
  vocab_size: 50_000,
  max_position_embeddings: 8192,
};

/** The shape of Llama 3.3 70B, with a few tokens added and its weights in FP8. */
export const FINE_TUNE_CONFIG = {
  _name_or_path: '/checkpoints/support-bot/',
  model_type: 'llama',
  num_hidden_layers: 80,
  hidden_size: 8192,
  intermediate_size: 28_672,
  num_attention_heads: 64,
  num_key_value_heads: 8,
  vocab_size: 128_260,
  max_position_embeddings: 131_072,
  quantization_config: { quant_method: 'fp8' },
};
