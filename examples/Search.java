import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.QueryBuilder;

/**
 * Indexes the file documents.txt of a folder, a document on each line, and answers each line of standard input with the
 * numbers and scores of the best documents. A line is "lucene", "plain" or a synonym file's name, a tab, and a query.
 */
public class Search {
    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[0]);
        Analyzer plain = analyzer(folder, null);
        ByteBuffersDirectory directory = new ByteBuffersDirectory();
        // This policy keeps documents in their order, so a document's number is that of its line.
        IndexWriterConfig settings = new IndexWriterConfig(plain).setMergePolicy(new LogDocMergePolicy());
        try (IndexWriter writer = new IndexWriter(directory, settings)) {
            for (String text : Files.readAllLines(folder.resolve("documents.txt"))) {
                Document document = new Document();
                document.add(new TextField("text", text, Field.Store.NO));
                writer.addDocument(document);
            }
        }
        IndexSearcher searcher = new IndexSearcher(DirectoryReader.open(directory));
        Map<String, Analyzer> analyzers = new HashMap<>(Map.of("plain", plain, "lucene", plain));
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = input.readLine()) != null; ) {
            String[] asked = line.split("\t", 2);
            if (!analyzers.containsKey(asked[0])) {
                analyzers.put(asked[0], analyzer(folder, asked[0]));
            }
            QueryBuilder builder = new QueryBuilder(analyzers.get(asked[0]));
            builder.setAutoGenerateMultiTermSynonymsPhraseQuery(true);
            Query query = asked[1].isBlank() ? null
                : asked[0].equals("lucene") ? new QueryParser("text", plain).parse(asked[1])
                : builder.createBooleanQuery("text", asked[1]);
            StringJoiner hits = new StringJoiner(" ");
            for (ScoreDoc hit : query == null ? new ScoreDoc[0] : searcher.search(query, 1000).scoreDocs) {
                hits.add(hit.doc + ":" + hit.score);
            }
            System.out.println(hits);
        }
    }

    /** Lucene's English analyzer. The synonyms go after lower-casing, and before stop words and stemming. */
    static Analyzer analyzer(Path folder, String synonyms) throws Exception {
        CustomAnalyzer.Builder chain = CustomAnalyzer.builder(folder).withTokenizer("standard");
        chain.addTokenFilter("englishPossessive").addTokenFilter("lowercase");
        if (synonyms != null) {
            String tokenizer = "org.apache.lucene.analysis.standard.StandardTokenizerFactory";
            chain.addTokenFilter("synonymGraph", "synonyms", synonyms, "tokenizerFactory", tokenizer);
        }
        return chain.addTokenFilter("stop").addTokenFilter("porterStem").build();
    }
}
